import type { Detector } from '#functions/engines/solidity/detector.ts';
import { isSender, isSendersSlot, isUnguarded } from '#functions/engines/solidity/query/guards.ts';
import { runsOnce, valuesUsedIn } from '#functions/engines/solidity/query/taint.ts';
import { unboundedInputIn } from '#functions/engines/solidity/query/unbounded.ts';
import { siteOf } from '#functions/engines/solidity/query/wording.ts';
import { stepsOf, type Write } from '#functions/engines/solidity/trace/step.ts';
import { isGlobal, isOperation, isSlot, overlaps, same } from '#functions/engines/solidity/trace/value.ts';

/** A mapping from which callers spend their own entry holds balances, whatever it is called. */
const isLedger = ({ slot, run }: Write) =>
  run.contract.writesTo(slot).some((write) => isSendersSlot(write.slot) && isOperation(write.value, '-'));

/** The amount is matched by something: a debit, a payment, or a call to another contract. */
function isBalanced({ run }: Write) {
  const isMoved = stepsOf('write', run.steps).some((write) => isOperation(write.value, '-'));
  const isPaid = [...valuesUsedIn(run)].some((each) => isGlobal(each, 'msg.value'));
  return isMoved || isPaid || stepsOf('call', run.steps).length > 0;
}

export const unprotectedBalanceChange: Detector = {
  id: 'unprotected-balance-change',
  severity: 'critical',
  confidence: 'medium',
  category: 'privilege',
  weakness: 'access-control',
  swc: ['SWC-105'],
  description:
    'Only a role should be able to create a balance, and only its holder, or someone they have approved, to reduce one.',
  exploit:
    'An attacker mints tokens and sells them, or takes or burns those of others, such as a liquidity pool’s.',
  recommendation:
    'Restrict the function to a trusted role, or check that the caller is the holder or has an allowance from them.',

  *detect(analysis, say) {
    for (const write of analysis.steps('write')) {
      const { slot, value, run } = write;
      const [[holder, ...otherKeys], [old, amount]] = [slot.operands, value.operands];
      if (!run.entry || !holder || otherKeys.length > 0 || amount?.kind !== 'input' || !same(old, slot))
        continue;
      if (!isUnguarded(write) || !isLedger(write) || runsOnce(write)) continue;

      const mints = isOperation(value, '+') && !isBalanced(write) && unboundedInputIn(amount, write);
      // An allowance, or another contract's say, is looked up by the caller's address.
      const asksAboutCaller = [...valuesUsedIn(run)].some(
        (each) =>
          (each.kind === 'result' || (isSlot(each) && !overlaps(each, slot))) && each.operands.some(isSender),
      );
      const takes = isOperation(value, '-') && holder.kind === 'input' && !asksAboutCaller;
      if (!mints && !takes) continue;
      yield {
        title: `Anyone can ${mints ? 'create balances' : 'reduce the balance of others'} through ${say.code(run.entry)}`,
        detail: `${say.path(write)} ${mints ? 'raises' : 'lowers'} ${say.code(slot)} by ${say.code(amount)}, with no check on the caller${mints ? ' and nothing given in return' : ''}.`,
        at: [run.entry, siteOf(write)],
      };
    }
  },
};
