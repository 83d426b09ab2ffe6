import type { Run } from '#functions/engines/solidity/trace/step.ts';
import { isOperation, isSlot, type Value } from '#functions/engines/solidity/trace/value.ts';
import { influencesOn, storedBefore } from './amounts.ts';
import { isOwnBalance } from './transfers.ts';

/**
 * The balances that an amount grows with, and from which nothing is taken off but a part of themselves: no earlier
 * reading, and no stored reserve. Whatever is sent to their owner goes straight into the amount.
 */
export function rawBalancesIn(run: Run, amount: Value, isBalance = isOwnBalance) {
  const balancesIn = (value: Value) => [...influencesOn(value).rising].filter(isBalance);
  function isNet(value: Value) {
    const [left, right] = value.operands;
    if (!left || !right || !isOperation(value, '-', 'opaque') || right.kind === 'constant') return false;
    const [whole, taken] = [balancesIn(left), balancesIn(right)];
    const isPart = taken.some((each) => whole.includes(each));
    // A missing library's function is a subtraction only if it is given two readings.
    return !isPart && (isOperation(value, '-') || (whole.length > 0 && taken.length > 0));
  }
  const { rising } = influencesOn(amount, (value, feeds) => {
    if (isSlot(value)) return [storedBefore(run, value) ?? []].flat();
    return isNet(value) ? [] : feeds;
  });
  return [...rising].filter(isBalance);
}
