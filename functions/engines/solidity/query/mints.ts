import { isAccount } from '#functions/engines/solidity/syntax/nodes.ts';
import { type Call, type Run, type Step, stepsOf } from '#functions/engines/solidity/trace/step.ts';
import { same, type Value } from '#functions/engines/solidity/trace/value.ts';
import { influencesOn, isTransferable, supplyChangesIn } from './amounts.ts';
import { calleesOf } from './callees.ts';
import { memoised } from './memoised.ts';
import { isNumber, isThis, paidBy } from './transfers.ts';

export interface Mint {
  step: Step;
  amount: Value;
}

/** Compound's `mint(amount)` is a deposit. A reward names who gets it, or is passed on to them. */
const isForAnother = (call: Call) =>
  call.args.some((each) => isAccount(each.node) && !isThis(each)) ||
  paidBy(call.run).some(({ token, call: { index } }) => index > call.index && same(token, call.target));

/** The arguments of a call that set how much is minted, by its name or by the code that answers it. */
function mintedBy(call: Call): Value[] {
  if (call.isView || !isForAnother(call)) return [];
  const numbers = call.args.filter(isNumber);
  if (/^_?mint/i.test(call.name)) return numbers;
  const causes = calleesOf(call)
    .flatMap(mintsIn)
    .flatMap(({ amount }) => [...influencesOn(amount).rising]);
  return numbers.filter((each) => causes.includes(each));
}

/** The tokens that a run creates, in its own ledger or another contract's. */
export const mintsIn: (run: Run) => Mint[] = memoised((run: Run) => [
  ...supplyChangesIn(run, 'gains').filter(({ balance }) => run.caller || isTransferable(run, balance)),
  ...stepsOf('call', run.steps).flatMap((step) => mintedBy(step).map((amount) => ({ step, amount }))),
]);
