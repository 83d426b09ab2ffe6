import { type Call, type Step, stepsOf, type Write } from '#functions/engines/solidity/trace/step.ts';
import {
  isAlike,
  isOperation,
  isSlot,
  optionsOf,
  type Value,
} from '#functions/engines/solidity/trace/value.ts';
import { answersTo, callsInto, chainOf, creationsOf } from './callees.ts';
import { comparisonsOf } from './facts.ts';
import { isPublic, isSender } from './guards.ts';
import { isArgument, runsOnce, storedIn } from './taint.ts';
import { plainPaymentsIn, tokenTransfersIn } from './transfers.ts';

const isNamedByCaller = (value: Value) => optionsOf(value).some((each) => isArgument(each) || isSender(each));

/**
 * Who can bring in a token of their choice where a step uses one: any caller, or a role that lists it. A token that
 * is fixed at deployment is known to those who deploy, and has neither.
 */
export function listerOf(step: Step, token: Value): 'anyone' | 'a role' | undefined {
  const { contract } = step.run;
  const listers = optionsOf(token).flatMap((option) => {
    if (isArgument(option)) return step.run.isExposed ? [isPublic(step)] : [];
    if (!isSlot(option))
      return answersTo(option).flatMap((answer) => (listerOf(step, answer) === 'anyone' ? true : []));
    const home = option.instance?.contract ?? contract;
    const listings = contract
      .writesTo(option)
      .filter((write) => optionsOf(storedIn(option, write)).some(isArgument));
    // A factory sets up a pool for whichever token it is given.
    const isByFactory = ({ run }: Write) =>
      (run.entry ? callsInto(home).filter(({ name }) => name === run.entry?.name) : creationsOf(home)).some(
        isPublic,
      );
    return listings.flatMap((write) => {
      if (option.operands.length > 0) return write.run.isExposed ? isPublic(write) && !runsOnce(write) : [];
      return isByFactory(write) ? true : [];
    });
  });
  if (listers.length === 0) return undefined;
  return listers.includes(true) ? 'anyone' : 'a role';
}

/** Users also act through a token's hook, which only the token may call. */
const isByUser = (write: Write) =>
  (isPublic(write) && !runsOnce(write)) || /^onERC\d+/.test(write.run.entry?.name ?? '');

/** What makes an address that of a user other than the caller, if anything does: a record that users write, or an NFT's word. */
export function otherUserIn(step: Step, address: Value): Value | undefined {
  const tests = chainOf(step)
    .flatMap(({ run }) => stepsOf('check', run.steps))
    .flatMap(({ condition, required }) =>
      required ? comparisonsOf(required) : comparisonsOf(condition, false),
    );
  const isCaller = (option: Value) =>
    tests.some(({ operator, left, right }) => operator === '==' && isSender(left) && isAlike(right, option));
  return optionsOf(address).find((option) => {
    const [asked = option] = isOperation(option, '.0') ? option.operands : [];
    if (asked.kind === 'result') return ['ownerOf', 'royaltyInfo'].includes(asked.name) && !isCaller(option);
    if (!isSlot(option) || isSender(option) || option.operands.some(isSender) || isCaller(option))
      return false;
    return step.run.contract
      .writesTo(option)
      .some((write) => isByUser(write) && isNamedByCaller(storedIn(option, write)));
  });
}

/** Whether a call lets its recipient run code of their own: ether with gas to spend, or an NFT's hook. */
export function recipientOf(call: Call): Value | undefined {
  if (/^on(ERC721|ERC1155(Batch)?)Received$/.test(call.name)) return call.target;
  const [transfer] = tokenTransfersIn([call]);
  if (transfer?.isNft && [call.name, call.declaration?.name].includes('safeTransferFrom')) return transfer.to;
  return plainPaymentsIn([call])[0]?.to;
}
