import type { Detector } from '#functions/engines/solidity/detector.ts';
import { maxOf } from '#functions/engines/solidity/query/bounds.ts';
import { type Comparison, comparisonsOf, isNonZero } from '#functions/engines/solidity/query/facts.ts';
import { isTransaction, movesOf, placeOf, transactionsOf } from '#functions/engines/solidity/query/habits.ts';
import { memoised } from '#functions/engines/solidity/query/memoised.ts';
import { isDecimals } from '#functions/engines/solidity/query/units.ts';
import { siteOf, type Wording } from '#functions/engines/solidity/query/wording.ts';
import { integerTypeOf } from '#functions/engines/solidity/syntax/nodes.ts';
import type { Contract } from '#functions/engines/solidity/trace/contract.ts';
import { isAdjustment, type StepOf, stepsOf } from '#functions/engines/solidity/trace/step.ts';
import {
  isOperation,
  isSlot,
  numberOf,
  uncast,
  type Value,
} from '#functions/engines/solidity/trace/value.ts';

const comparesDecimals = memoised(({ runs }: Contract) =>
  runs.some((run) =>
    stepsOf('check', run.steps)
      .flatMap(({ condition }) => comparisonsOf(condition))
      .some(
        ({ operator, left, right }) =>
          operator.startsWith('<') && [left, right].some((side) => isDecimals(run, side)),
      ),
  ),
);

/** Whether the divisor is a total that users raise and lower, in a transaction that does not need it to be above zero. */
function isEmptyTotal({ right, run, facts }: StepOf<'arithmetic'>) {
  if (!isSlot(right) || right.stored || !isTransaction(run)) return false;
  const moves = transactionsOf(run.contract)
    .flatMap(movesOf)
    .filter(({ slot }) => placeOf(slot) === placeOf(right));
  const isTotal =
    moves.some(({ direction }) => direction === 'down') &&
    run.contract.writesTo(right).every((write) => write.run.entry && isAdjustment(write));
  // Whoever takes something out of the total has a part in it.
  if (!isTotal || moves.some(({ write, direction }) => write.run === run && direction === 'down'))
    return false;
  const isZeroTest = ({ left, right: other }: Comparison) =>
    [left, other].some((side) => numberOf(side) === 0n) &&
    [left, other].some((side) => isSlot(side) || side.kind === 'result');
  return (
    !isNonZero(right, facts) &&
    !facts
      .flatMap((fact) => comparisonsOf(fact))
      .some(
        (each) =>
          isZeroTest(each) &&
          [each.left, each.right].some(({ node }) => integerTypeOf(node) && node.nodeType !== 'Literal'),
      )
  );
}

/** Says which ordinary value makes checked arithmetic revert, if one does. */
function causeOf(step: StepOf<'arithmetic'>, say: Wording) {
  const { operator, left, right, run, facts, node } = step;
  if (operator === '-') {
    const [decimals, bound] = isDecimals(run, right) ? [right, left] : [left, right];
    const limit = numberOf(bound);
    if (!limit || limit > 18n || !isDecimals(run, decimals) || comparesDecimals(run.contract))
      return undefined;
    return `It underflows for a token with ${decimals === right ? 'more' : 'fewer'} than ${limit} decimals.`;
  }
  if (operator === '/')
    return isEmptyTotal(step)
      ? `${say.code(right)} is zero until somebody has paid in, and again when all have left.`
      : undefined;
  // A pool's root price takes up to 160 bits, so its square does not fit a word. A library's `mulDiv` has room for it.
  const isWhole = (value: Value) =>
    isOperation(uncast(value), '.0') &&
    uncast(value).operands.some((call) => call.kind === 'result' && call.name === 'slot0');
  const isSquared =
    (operator === '*' && isWhole(left) && isWhole(right)) || (operator === '**' && isWhole(left));
  const isFullPrecision = node.nodeType === 'FunctionCall';
  if (isSquared && !isFullPrecision && maxOf(left, facts) >= 1n << 128n)
    return `${say.code(left)} is a root price of up to 160 bits, so its square may not fit in 256.`;
  return undefined;
}

export const revertingArithmetic: Detector = {
  id: 'reverting-arithmetic',
  severity: 'minor',
  confidence: 'medium',
  category: 'math-operations',
  weakness: 'arithmetic',
  swc: ['SWC-101'],
  description:
    'Checked arithmetic turns an overflow into a revert. Where ordinary values cause one, the function stops working for them.',
  exploit:
    'A token with unusual decimals is listed, a price rises or a pool is empty, and every call that needs the result reverts.',
  recommendation:
    'Handle an empty pool and both directions of a change of scale, and multiply large numbers with a full-precision `mulDiv`.',

  *detect(analysis, say) {
    for (const step of analysis.steps('arithmetic')) {
      const cause = causeOf(step, say);
      if (cause)
        yield {
          title: `Arithmetic in ${say.place(siteOf(step))} fails for some ordinary values`,
          detail: `${say.path(step)} works out ${say.code(siteOf(step))}. ${cause}`,
          at: [siteOf(step)],
        };
    }
  },
};
