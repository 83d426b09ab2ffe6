import { integerTypeOf } from '#functions/engines/solidity/syntax/nodes.ts';
import type { Contract } from '#functions/engines/solidity/trace/contract.ts';
import { type Step, stepsOf } from '#functions/engines/solidity/trace/step.ts';
import {
  isOperation,
  isSlot,
  type Slot,
  same,
  shapeOf,
  sourcesOf,
  type Value,
} from '#functions/engines/solidity/trace/value.ts';
import { entails, lastingFacts, stepsBefore } from './facts.ts';
import { isPublic } from './guards.ts';
import { memoised } from './memoised.ts';
import { isArgument, type Origin, storedIn } from './taint.ts';
import { tokenTransfersIn } from './transfers.ts';

/** A token would refuse to move more than someone holds, and checked arithmetic to exceed its type. */
const isSpent = (input: Value, step: Step) =>
  tokenTransfersIn(step.run.steps).some(({ amount }) => same(amount, input)) ||
  stepsOf('arithmetic', stepsBefore(step)).some(
    ({ wraps, right, operator }) => !wraps && operator === '-' && same(right, input),
  );

/** Whether a number has been checked against a limit, and not one that can itself be raised at will. */
export const isCapped = (number: Value, step: Step, seen = new Set<Value>()): boolean =>
  entails(
    lastingFacts(step),
    ({ operator, left, right }) =>
      operator !== '!=' &&
      same(left, number) &&
      !sourcesOf(right).includes(number) &&
      !unboundedInputIn(right, step, seen),
  );

const storedInputsOf = memoised((_: Contract) => new Map<string, Origin | undefined>());

/** A number of any size that some transaction leaves in a slot. Each slot is looked into once. */
function storedInputIn(slot: Slot, contract: Contract) {
  const [known, shape] = [storedInputsOf(contract), shapeOf(slot)];
  if (known.has(shape)) return known.get(shape);
  // While the answer is sought, the slot is no evidence for itself.
  known.set(shape, undefined);
  for (const via of contract.writesTo(slot)) {
    const origin = via.how === 'assign' && unboundedInputIn(storedIn(slot, via), via);
    if (origin) return known.set(shape, { via, ...origin }).get(shape);
  }
  return undefined;
}

/** A number in `value` that anyone can make as large as they like: in this call, or in an earlier one. */
export function unboundedInputIn(value: Value, step: Step, seen = new Set<Value>()): Origin | undefined {
  if (seen.has(value) || (!integerTypeOf(value.node) && value.kind !== 'choice')) return undefined;
  seen.add(value);
  let origin: Origin | undefined;
  if (isSlot(value)) origin = storedInputIn(value, step.run.contract);
  else if (isArgument(value)) origin = isPublic(step) && !isSpent(value, step) ? { value } : undefined;
  else if (value.kind === 'choice' || isOperation(value, '+', '*', '**', '<<', 'cast', 'varying'))
    for (const operand of value.operands) origin ??= unboundedInputIn(operand, step, seen);
  return origin && !isCapped(value, step, seen) ? origin : undefined;
}
