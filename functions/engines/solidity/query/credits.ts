import type { Contract } from '#functions/engines/solidity/trace/contract.ts';
import { stepsOf } from '#functions/engines/solidity/trace/step.ts';
import { same, sourcesOf } from '#functions/engines/solidity/trace/value.ts';
import { type Change, changesOf, feedersOf, risesWith, shareAny, termsOf } from './amounts.ts';
import { isOpen } from './guards.ts';
import { balanceReadsIn, isOwnBalance, mayBeSameToken, pullsIn, type Transfer } from './transfers.ts';

/** A number in storage that rises by what a transfer asked for, whatever arrived. */
export interface NominalCredit extends Change {
  pull: Transfer;
}

function nominalCreditsFor(pull: Transfer): NominalCredit[] {
  const { call, token, amount } = pull;
  const { run } = call;
  const later = balanceReadsIn(run)
    .filter(({ index, target }) => index > call.index && mayBeSameToken(target, token))
    .map(({ result }) => result);
  const isVerified = stepsOf('check', run.steps).some(({ required }) => {
    const compared = required ? sourcesOf(required) : [];
    // A subtraction's own test for underflow compares the two readings, but not with the amount.
    return compared.some((each) => later.includes(each)) && compared.some((each) => same(each, amount));
  });
  if (isVerified) return [];

  const changes = changesOf(run);
  const isMeasured = ({ slot }: Change) =>
    changes.some(
      (other) => same(other.slot, slot) && feedersOf(other.value).some((each) => later.includes(each)),
    );
  // The amount less a fee is still nominal, whether the fee is taken off or multiplied out.
  const isNominal = ({ gains }: Change) =>
    shareAny(gains, termsOf(amount).rising) ||
    gains.some(
      (gain) =>
        risesWith(gain, amount) &&
        !feedersOf(gain).some((each) => isOwnBalance(each) || changes.some(({ slot }) => same(slot, each))),
    );
  return changes
    .filter((change) => isNominal(change) && !isMeasured(change))
    .map((change) => ({ ...change, pull }));
}

/** Where anyone's deposit is recorded without measuring what arrived. */
export const nominalCreditsIn = ({ runs }: Contract) =>
  runs
    .flatMap(pullsIn)
    .filter(({ call }) => isOpen(call))
    .flatMap(nominalCreditsFor);
