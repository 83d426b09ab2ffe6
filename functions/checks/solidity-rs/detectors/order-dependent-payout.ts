import type { Detector, Issue } from '#functions/engines/solidity/detector.ts';
import { entails, stepsBefore } from '#functions/engines/solidity/query/facts.ts';
import { isSender, isUnguarded } from '#functions/engines/solidity/query/guards.ts';
import { isArgument, storedIn } from '#functions/engines/solidity/query/taint.ts';
import { authoritiesOf } from '#functions/engines/solidity/query/takeovers.ts';
import { paymentsIn, type Transfer } from '#functions/engines/solidity/query/transfers.ts';
import { siteOf, type Wording } from '#functions/engines/solidity/query/wording.ts';
import { integerTypeOf } from '#functions/engines/solidity/syntax/nodes.ts';
import { stepsOf, type Write } from '#functions/engines/solidity/trace/step.ts';
import {
  isGlobal,
  isOperation,
  isSlot,
  partsOf,
  type Slot,
  same,
  type Value,
} from '#functions/engines/solidity/trace/value.ts';

const isPlainVariable = (value: Value): value is Slot => isSlot(value) && value.operands.length === 0;

/** The amount or the recipient is a variable that one transaction can replace outright. */
function* replaceableTerms({ call, to, amount }: Transfer, say: Wording): Iterable<Issue> {
  const { contract } = call.run;
  const setsAmount = (write: Write) =>
    write.run.isExposed && (write.value.kind === 'input' || isGlobal(write.value, 'msg.value'));
  const setsPayee = (write: Write) => write.run !== call.run && isUnguarded(write) && isSender(write.value);
  const isOwnDoing = (term: Value) =>
    stepsOf('write', stepsBefore(call)).some(({ slot }) => same(slot, term));
  // An auction's refund moves with its leader, and a fee is forwarded from what the caller has just paid.
  const isRefund = stepsOf('write', call.run.steps).some(({ slot }) => same(slot, to));
  const isFee = partsOf(...call.facts).some((each) => isGlobal(each, 'msg.value'));
  if (isRefund || isFee) return;

  for (const [term, replaces] of [
    [amount, setsAmount],
    [to, setsPayee],
  ] as const) {
    const isRole = authoritiesOf(contract).some(({ slot }) => same(slot, term));
    const isAgreed = entails(call.facts, ({ left, right }) => isArgument(left) && same(right, term));
    const write =
      isPlainVariable(term) &&
      !isAgreed &&
      !isOwnDoing(term) &&
      !isRole &&
      contract.writesTo(term).find(replaces);
    if (write)
      yield {
        title: `What ${say.entry(call.run)} pays depends on the order of transactions`,
        detail: `${say.code(siteOf(call))} uses ${say.code(term)}, which a call to ${say.entry(write.run)} can replace just before it, with ${say.code(write.node)}.`,
        at: [siteOf(call)],
      };
  }
}

/** Who is paid follows from moves that players stake on and submit in the clear. */
function* openMoves({ call, to }: Transfer, say: Wording): Iterable<Issue> {
  const moveIn = (slot: Slot) =>
    call.run.contract
      .writesTo(slot)
      .find(
        (write) =>
          write.run.entry?.stateMutability === 'payable' &&
          isUnguarded(write) &&
          storedIn(slot, write).kind === 'input',
      );
  for (const test of isSlot(to) ? partsOf(...call.facts).filter((each) => isOperation(each, '==')) : []) {
    const moves = partsOf(test)
      .filter(isSlot)
      .filter((slot) => integerTypeOf(slot.node))
      .flatMap((slot) => moveIn(slot) ?? []);
    const [move] = moves;
    if (move?.run.entry && moves.length > 1)
      yield {
        title: `The last player of ${say.entry(move.run)} sees the others’ moves`,
        detail: `${say.code(move.node)} stores each move in the clear, and ${say.code(test)} picks who is paid. Whoever moves last can choose to win.`,
        at: [move.node, move.run.entry],
      };
  }
}

export const orderDependentPayout: Detector = {
  id: 'order-dependent-payout',
  severity: 'medium',
  confidence: 'medium',
  category: 'volatile-code',
  weakness: 'design',
  swc: ['SWC-114'],
  description:
    'Pending transactions are public, and their order goes to the highest bidder. A payout must not rest on state that someone else can change at the last moment.',
  exploit:
    'An attacker watches for the victim’s transaction, and places their own just before or after it, so that the payout changes in their favour.',
  recommendation:
    'Let callers state the terms that they expect, and revert otherwise. Where moves must stay secret, use a commit-and-reveal scheme.',

  *detect({ runs }, say) {
    for (const payment of runs.flatMap(({ steps, isExposed }) => (isExposed ? paymentsIn(steps) : []))) {
      yield* replaceableTerms(payment, say);
      yield* openMoves(payment, say);
    }
  },
};
