import { type Step, type StepOf, stepsOf } from '#functions/checks/solidity-rs/flow/step.ts';
import {
  isOperation,
  isSlot,
  numberOf,
  same,
  sourcesOf,
  uncast,
  type Value,
} from '#functions/checks/solidity-rs/flow/value.ts';
import { integerTypeOf } from '#functions/checks/solidity-rs/syntax/nodes.ts';
import { entails, findFact, isNonZero, lastingFacts, stepsBefore } from './facts.ts';
import { isPublic } from './guards.ts';
import { isArgument, type Origin, storedIn } from './taint.ts';
import { tokenTransfersIn } from './transfers.ts';

const WORD = (1n << 256n) - 1n;
/** More wei than exists. */
const ETHER = 1n << 96n;
/** More seconds, blocks, gas or elements than there will ever be. */
const COUNT = 1n << 40n;
const DEPTH = 6;

const least = (a: bigint, b: bigint) => (a < b ? a : b);
const greatest = (a: bigint, b: bigint) => (a > b ? a : b);

function maxByShape(value: Value, maxOfOperand: (operand: Value | undefined) => bigint): bigint {
  if (value.kind === 'global')
    return value.name === 'msg.value' ? ETHER : /^block\.(timestamp|number)$/.test(value.name) ? COUNT : WORD;
  if (value.kind === 'slot') return value.path.at(-1) === 'length' ? COUNT : WORD;
  if (value.kind === 'choice') return value.operands.map(maxOfOperand).reduce(greatest, 0n);
  if (value.kind !== 'operation') return WORD;
  const [a, b] = value.operands;
  switch (value.operator) {
    case 'balance':
      return ETHER;
    case '.length':
      return COUNT;
    case '+':
      return maxOfOperand(a) + maxOfOperand(b);
    case '*':
      return maxOfOperand(a) * maxOfOperand(b);
    case '/':
      return maxOfOperand(a) / (numberOf(b) || 1n);
    case '>>':
      return maxOfOperand(a) >> (numberOf(b) ?? 0n);
    case '%':
      return maxOfOperand(b) - 1n;
    case '&':
      return least(maxOfOperand(a), maxOfOperand(b));
    case '-':
    case 'cast':
      return maxOfOperand(a);
    default:
      return WORD;
  }
}

/** The most that a value can be, by its type, its form and what has been checked. */
export function maxOf(value: Value | undefined, facts: Value[], depth = DEPTH): bigint {
  if (!value) return WORD;
  const byType = numberOf(value) ?? integerTypeOf(value.node)?.max ?? WORD;
  if (depth === 0 || value.kind === 'constant') return byType;
  const checked = findFact(facts, ({ operator, left, right }) => {
    const max =
      operator !== '!=' && same(left, value) ? maxOf(right, [], depth - 1) - BigInt(operator === '<') : WORD;
    return max < byType - 1n && { max };
  });
  return [checked?.max ?? WORD, maxByShape(value, (each) => maxOf(each, facts, depth - 1))].reduce(
    least,
    byType,
  );
}

/** Whether `a <= b`, given the facts. */
export function isAtMost(a: Value, b: Value, facts: Value[], depth = 3): boolean {
  if (same(a, b) || numberOf(a) === 0n || (numberOf(a) === 1n && isNonZero(b, facts))) return true;
  const small = numberOf(a);
  if (
    small !== undefined &&
    entails(
      facts,
      ({ operator, left, right }) => operator === '<' && same(right, b) && numberOf(left) === small - 1n,
    )
  )
    return true;
  const floor = numberOf(b);
  if (floor !== undefined && maxOf(a, facts) <= floor) return true;
  if (depth === 0) return false;
  const below = (x: Value | undefined, y: Value | undefined, known = facts) =>
    !!x && !!y && isAtMost(x, y, known, depth - 1);

  const [lesser, greater] = [uncast(a), uncast(b)];
  const isBelowEach =
    lesser.kind === 'choice' &&
    lesser.operands.every((option, index) =>
      below(option, b, [...facts, ...lesser.conditions.slice(index, index + 1)]),
    );
  if (isBelowEach) return true;
  if (isOperation(greater, '+') && greater.operands.some((term) => below(a, term))) return true;
  const [first] = lesser.operands;
  if (isOperation(lesser, '/', '%', '>>', '&', '-') && below(first, b)) return true;
  // A share of an amount, as in `amount * fee / 10000`.
  if (
    isOperation(lesser, '/') &&
    isOperation(first, '*') &&
    first?.operands.some((factor) => below(factor, b))
  )
    return true;
  return entails(
    facts,
    ({ operator, left, right }) =>
      operator !== '!=' && ((same(right, b) && below(a, left, [])) || (same(left, a) && below(right, b, []))),
  );
}

export const cannotUnderflow = (step: StepOf<'arithmetic'>) =>
  !step.wraps || isAtMost(step.right, step.left, lastingFacts(step));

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

/** A number in `value` that anyone can make as large as they like: in this call, or in an earlier one. */
export function unboundedInputIn(value: Value, step: Step, seen = new Set<Value>()): Origin | undefined {
  const search = (part: Value): Origin | undefined => {
    if (seen.has(part)) return undefined;
    seen.add(part);
    if (!integerTypeOf(part.node) && part.kind !== 'choice') return undefined;
    if (isSlot(part)) {
      for (const via of step.run.contract.writesTo(part)) {
        const origin = via.how === 'assign' && unboundedInputIn(storedIn(part, via), via, seen);
        if (origin) return isCapped(part, step, seen) ? undefined : { via, ...origin };
      }
      return undefined;
    }
    if (isArgument(part))
      return isPublic(step) && !isCapped(part, step, seen) && !isSpent(part, step)
        ? { value: part }
        : undefined;
    const growsWith =
      part.kind === 'choice' || isOperation(part, '+', '*', '**', '<<', 'cast', 'varying')
        ? part.operands
        : [];
    for (const operand of growsWith) {
      const origin = search(operand);
      if (origin) return isCapped(part, step, seen) ? undefined : origin;
    }
    return undefined;
  };
  return search(value);
}
