import type { Detector, Issue } from '#functions/engines/solidity/detector.ts';
import { changesOf, shareAny, termsOf } from '#functions/engines/solidity/query/amounts.ts';
import { isFollowed } from '#functions/engines/solidity/query/callees.ts';
import { entails, stepsAfter } from '#functions/engines/solidity/query/facts.ts';
import {
  guardOf,
  isPublic,
  isSender,
  isSendersSlot,
  isUnguarded,
} from '#functions/engines/solidity/query/guards.ts';
import {
  movesFunds,
  movesOf,
  requirementsOf,
  transactionsOf,
} from '#functions/engines/solidity/query/habits.ts';
import { determinantsOf, isArgument } from '#functions/engines/solidity/query/taint.ts';
import { paidBy, pullsIn } from '#functions/engines/solidity/query/transfers.ts';
import { isClock } from '#functions/engines/solidity/query/units.ts';
import { siteOf, type Wording } from '#functions/engines/solidity/query/wording.ts';
import { isAccount, typeOf } from '#functions/engines/solidity/syntax/nodes.ts';
import { hasEffect, type Run, type Step, stepsOf } from '#functions/engines/solidity/trace/step.ts';
import {
  isSlot,
  numberOf,
  optionsOf,
  overlaps,
  partsOf,
  type Slot,
  same,
  sourcesOf,
  type Value,
} from '#functions/engines/solidity/trace/value.ts';

/** Whether a slot is the record of an account or an id that the caller names, and that need not be their own. */
const isAnothers = ({ operands }: Slot) => operands.some(isArgument) && !operands.some(isSender);

/** Whether a check is part of what the holder of a record does with it. */
const isHolders = (record: Slot, check: Step) =>
  isSendersSlot(record) || check.run.steps.slice(-1).some((end) => guardOf(end)?.isRole === false);

function* resetTimers(run: Run, say: Wording): Iterable<Issue> {
  for (const { write, slot, value } of changesOf(run)) {
    if (!isAnothers(slot) || !isUnguarded(write) || ![...termsOf(value).rising].some(isClock)) continue;
    // A record that is written only while it is empty is started, and not restarted.
    if (
      entails(
        write.facts,
        ({ operator, left, right }) => operator === '==' && same(left, slot) && numberOf(right) === 0n,
      )
    )
      continue;
    const wait = transactionsOf(run.contract)
      .flatMap(requirementsOf)
      .find(
        ({ operator, left, right, check }) =>
          check.run !== run &&
          operator !== '==' &&
          sourcesOf(right).some(isClock) &&
          sourcesOf(left, right).some(
            (each) => isSlot(each) && overlaps(each, slot) && isHolders(each, check),
          ),
      );
    if (wait)
      yield {
        title: `Anyone can restart another account’s wait through ${say.entry(run)}`,
        detail: `${say.path(write)} sets ${say.code(slot)} from the current time, for a record that need not be the caller’s. ${say.entry(wait.check.run)} requires ${say.code(wait.check.node)}.`,
        group: slot.variable,
        at: [siteOf(write), siteOf(wait.check)],
      };
  }
}

function* takenIds(run: Run, say: Wording): Iterable<Issue> {
  const isSquattable = (id: Value) =>
    sourcesOf(id).some(isArgument) &&
    !partsOf(id).some((each) => isSender(each) || isSlot(each) || isClock(each));
  for (const { step, salt } of saltsIn(run))
    if (
      isUnguarded(step) &&
      isSquattable(salt) &&
      sourcesOf(salt).some((each) => isArgument(each) && typeOf(each.node) === 'bytes32')
    )
      yield {
        title: `Anyone can take the address that ${say.entry(run)} would deploy to`,
        detail: `${say.path(step)} deploys with the salt ${say.code(salt)}, which does not depend on the caller. Whoever sends it first gets the address.`,
        at: [siteOf(step)],
      };
  for (const { operator, left, right, check } of requirementsOf(run)) {
    const [id, ...rest] = isSlot(left) ? left.operands : [];
    if (
      operator !== '==' ||
      numberOf(right) !== 0n ||
      !isSlot(left) ||
      id?.kind !== 'input' ||
      rest.length > 0 ||
      isAccount(id.node)
    )
      continue;
    const claim = changesOf(run).find(
      ({ slot, value, write }) => same(slot, left) && isSender(value) && isUnguarded(write),
    );
    const isFree = requirementsOf(run).every(
      (other) => other.check === check || !determinantsOf(other.left, other.right).includes(id),
    );
    if (claim && isFree && !movesFunds(run))
      yield {
        severity: 'minor',
        title: `Anyone can take an id before ${say.entry(run)} does`,
        detail: `${say.path(check)} gives ${say.code(id)} to the first caller who names it, and reverts for the next.`,
        at: [siteOf(check)],
      };
  }
}

/** Uniswap's factories refuse to create a pool twice, and anyone can create it first. */
function* takenPools({ steps, entry }: Run, say: Wording): Iterable<Issue> {
  const calls = stepsOf('call', steps);
  const creation = calls.find(({ name, bubbles }) => /^create(Pair|Pool)$/.test(name) && bubbles);
  if (entry && creation && !isFollowed(creation) && !calls.some(({ name }) => /^get(Pair|Pool)$/.test(name)))
    yield {
      title: `Anyone can make ${say.code(entry)} revert by creating its pool first`,
      detail: `${say.path(creation)} runs ${say.code(siteOf(creation))} without asking whether the pool exists.`,
      at: [siteOf(creation)],
    };
}

/** The salts of the contracts that a run deploys with CREATE2: by `new`, or by a library that clones. */
function saltsIn({ steps }: Run) {
  return stepsOf('builtin', steps).flatMap((step) =>
    step.name === 'create2' ? step.args.slice(-1).map((salt) => ({ step, salt })) : [],
  );
}

function* spentPermits(run: Run, say: Wording): Iterable<Issue> {
  for (const call of stepsOf('call', run.steps))
    if (
      call.name === 'permit' &&
      call.args.length >= 7 &&
      call.bubbles &&
      isPublic(call) &&
      stepsAfter(call).some(hasEffect)
    )
      yield {
        severity: 'minor',
        title: `Anyone can make ${say.entry(run)} revert by using its permit first`,
        detail: `${say.path(call)} reverts unless ${say.code(siteOf(call))} succeeds. The signature is public while the transaction waits, and works once.`,
        group: run.contract.definition,
        at: [siteOf(call)],
      };
}

/** Anyone may pay down another's debt, and paying more than is left reverts. */
function* spoiledRepayments(run: Run, say: Wording): Iterable<Issue> {
  for (const { write, slot, losses, direction } of pullsIn(run).length > 0 ? movesOf(run) : []) {
    const isOthers =
      slot.operands.length > 0 &&
      slot.operands.every(isArgument) &&
      !slot.operands.some((key) => pullsIn(run).some(({ token }) => same(token, key)));
    if (direction !== 'down' || !isOthers || !isUnguarded(write) || paidBy(run).some(({ isNft }) => !isNft))
      continue;
    const limit = requirementsOf(run).find(
      ({ operator, left, right }) =>
        operator === '<=' &&
        shareAny([left], losses) &&
        same(right, slot) &&
        optionsOf(left).some(isArgument),
    );
    if (limit)
      yield {
        severity: 'minor',
        title: `A stranger’s tiny payment makes a full one through ${say.entry(run)} revert`,
        detail: `Anyone can lower ${say.code(slot)} by any amount, and ${say.code(limit.check.node)} then refuses the amount that was right a moment before.`,
        at: [siteOf(limit.check)],
      };
  }
}

export const strangerInterference: Detector = {
  id: 'stranger-interference',
  severity: 'medium',
  confidence: 'medium',
  category: 'logical-issue',
  weakness: 'griefing',
  swc: [],
  description:
    'Where anyone can change the state that another user’s transaction depends on, they can make it fail for little more than the cost of gas.',
  exploit:
    'An attacker watches for the victim’s transaction, and gets in first with a trifling one of their own, as often as they like.',
  recommendation:
    'Tie the state to the caller or ask for the holder’s consent, and let the function go on when its goal has already been met.',

  detect: ({ deployed }, say) =>
    deployed
      .flatMap(transactionsOf)
      .flatMap((run) =>
        [resetTimers, takenIds, takenPools, spentPermits, spoiledRepayments].flatMap((find) => [
          ...find(run, say),
        ]),
      ),
};
