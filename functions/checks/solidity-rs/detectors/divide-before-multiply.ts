import { siteOf } from '#functions/checks/solidity-rs/analysis/wording.ts';
import type { Detector } from '#functions/checks/solidity-rs/detector.ts';
import { stepsOf } from '#functions/checks/solidity-rs/flow/step.ts';
import { isGlobal, isOperation, same, sourcesOf } from '#functions/checks/solidity-rs/flow/value.ts';

export const divideBeforeMultiply: Detector = {
  id: 'divide-before-multiply',
  severity: 'minor',
  confidence: 'medium',
  category: 'math-operations',
  swc: [],
  description: 'Integer division discards the remainder, and a later multiplication magnifies what was lost.',
  exploit:
    'An amount that is small beside the divisor rounds down to zero, so a fee is avoided or a reward is never paid.',
  recommendation:
    'Multiply first and divide last, with a full-precision `mulDiv` if the product may overflow.',

  *detect(analysis, say) {
    for (const step of analysis.steps('arithmetic')) {
      if (step.operator !== '*') continue;
      for (const [quotient, factor] of [
        [step.left, step.right],
        [step.right, step.left],
      ] as const) {
        const [dividend, divisor] = isOperation(quotient, '/') ? quotient.operands : [];
        // Multiplying by the divisor rounds on purpose, and a dividend that was scaled up has digits to spare.
        if (
          !dividend ||
          same(divisor, factor) ||
          isOperation(dividend, '*', '<<') ||
          (isOperation(dividend, '+') && dividend.operands.some((term) => isOperation(term, '*')))
        )
          continue;
        // Whole days or periods are counted on purpose too, and the remainder may be dealt with apart.
        const countsPeriods = sourcesOf(dividend).some((each) =>
          isGlobal(each, 'block.timestamp', 'block.number'),
        );
        const keepsRemainder = stepsOf('arithmetic', step.run.steps).some(
          ({ operator, left }) => operator === '%' && same(left, dividend),
        );
        const isBitwise = sourcesOf(quotient, factor).some((each) =>
          isOperation(each, 'assembly', '&', '^', '>>'),
        );
        if (countsPeriods || keepsRemainder || isBitwise) continue;
        const site = siteOf(step);
        yield {
          title: `${say.place(site)} divides before it multiplies`,
          detail: `In ${say.path(step)}, ${say.code(dividend)} is divided${divisor ? ` by ${say.code(divisor)}` : ''}, and the rounded result is then multiplied by ${say.code(factor)}.`,
          at: [site],
        };
      }
    }
  },
};
