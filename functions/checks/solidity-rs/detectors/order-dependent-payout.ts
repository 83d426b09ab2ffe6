import type { Detector, Issue } from '#functions/engines/solidity/detector.ts';
import { entails, stepsBefore } from '#functions/engines/solidity/query/facts.ts';
import { isSender, isUnguarded } from '#functions/engines/solidity/query/guards.ts';
import { isArgument } from '#functions/engines/solidity/query/taint.ts';
import { authoritiesOf } from '#functions/engines/solidity/query/takeovers.ts';
import { paymentsIn, type Transfer } from '#functions/engines/solidity/query/transfers.ts';
import { siteOf, type Wording } from '#functions/engines/solidity/query/wording.ts';
import { stepsOf, type Write } from '#functions/engines/solidity/trace/step.ts';
import {
  isGlobal,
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
  recommendation: 'Let callers state the terms that they expect, and revert otherwise.',

  *detect({ runs }, say) {
    for (const payment of runs.flatMap(({ steps, isExposed }) => (isExposed ? paymentsIn(steps) : [])))
      yield* replaceableTerms(payment, say);
  },
};
