import type { Detector } from '#functions/engines/solidity/detector.ts';
import { maxOf } from '#functions/engines/solidity/query/bounds.ts';
import { comparisonsOf } from '#functions/engines/solidity/query/facts.ts';
import { memoised } from '#functions/engines/solidity/query/memoised.ts';
import { isDecimals } from '#functions/engines/solidity/query/units.ts';
import { siteOf, type Wording } from '#functions/engines/solidity/query/wording.ts';
import type { Contract } from '#functions/engines/solidity/trace/contract.ts';
import { type StepOf, stepsOf } from '#functions/engines/solidity/trace/step.ts';
import { isOperation, numberOf, uncast, type Value } from '#functions/engines/solidity/trace/value.ts';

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
    'A token with unusual decimals is listed, or a price rises, and every call that needs the result reverts.',
  recommendation:
    'Handle both directions of a change of scale, and multiply large numbers with a full-precision `mulDiv`.',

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
