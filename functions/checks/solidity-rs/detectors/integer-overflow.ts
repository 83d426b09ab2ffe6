import {
  isAtMost,
  isVerified,
  maxOf,
  unboundedInputIn,
} from '#functions/checks/solidity-rs/analysis/bounds.ts';
import { lastingFacts } from '#functions/checks/solidity-rs/analysis/facts.ts';
import { isPublic } from '#functions/checks/solidity-rs/analysis/guards.ts';
import { isArgument, type Origin, valuesUsedIn } from '#functions/checks/solidity-rs/analysis/taint.ts';
import { siteOf } from '#functions/checks/solidity-rs/analysis/wording.ts';
import type { Detector } from '#functions/checks/solidity-rs/detector.ts';
import { type StepOf, stepsOf } from '#functions/checks/solidity-rs/flow/step.ts';
import { isSlot, numberOf, optionsOf, same, type Value } from '#functions/checks/solidity-rs/flow/value.ts';

type Arithmetic = StepOf<'arithmetic'>;

function canExceed({ operator, left, right, type }: Arithmetic, facts: Value[]) {
  const [a, b] = [maxOf(left, facts), maxOf(right, facts)];
  if (operator === '**') return a > 1n && (b > 256n || a ** b > type.max);
  return (operator === '+' ? a + b : a * b) > type.max;
}

/** No balance can exceed a total to which the same amount has been added safely. */
const isPartOfCheckedTotal = (step: Arithmetic) =>
  step.operator === '+' &&
  stepsOf('arithmetic', step.run.steps).some(
    (total) =>
      total.operator === '+' &&
      isSlot(total.left) &&
      total.left.operands.length === 0 &&
      same(total.right, step.right) &&
      (!total.wraps || isVerified(total)),
  );

/** Nor can a total be less than a balance from which the same amount is safely taken. */
const isTotalOfCheckedPart = ({ left, right, run }: Arithmetic) =>
  isSlot(left) &&
  left.operands.length === 0 &&
  stepsOf('arithmetic', run.steps).some(
    (part) =>
      part.operator === '-' &&
      isSlot(part.left) &&
      same(part.right, right) &&
      (!part.wraps || isAtMost(right, part.left, part.facts)),
  );

/** What an attacker controls in a step that can wrap around. */
function leverOf(step: Arithmetic): Origin | undefined {
  const { operator, left, right } = step;
  const facts = lastingFacts(step);
  if (operator === '-') {
    const argument = [right, left].flatMap(optionsOf).find(isArgument);
    const lever = argument && isPublic(step) ? { value: argument } : unboundedInputIn(right, step);
    return lever && !isAtMost(right, left, facts) && !isTotalOfCheckedPart(step) ? lever : undefined;
  }
  // A counter would take longer than the universe has to overflow.
  if (operator === '+' && step.type.bits >= 64 && numberOf(right) === 1n) return undefined;
  const lever = unboundedInputIn(right, step) ?? unboundedInputIn(left, step);
  return lever && canExceed(step, facts) && !isPartOfCheckedTotal(step) ? lever : undefined;
}

export const integerOverflow: Detector = {
  id: 'integer-overflow',
  severity: 'major',
  confidence: 'medium',
  category: 'math-operations',
  swc: ['SWC-101'],
  description:
    'Before Solidity 0.8, and in `unchecked` blocks since, a result that does not fit its type wraps around without an error.',
  exploit:
    'An attacker picks a number that makes the result wrap: a huge cost becomes a tiny one, or a small balance an enormous one, and later checks pass on the wrong figure.',
  recommendation:
    'Use checked arithmetic (Solidity 0.8 outside `unchecked`, or SafeMath), or bound the operands first.',

  *detect(analysis, say) {
    for (const step of analysis.steps('arithmetic')) {
      const { operator, type, node, run } = step;
      if (!step.wraps || operator === '/' || operator === '%') continue;
      const verb = operator === '-' ? 'underflow' : 'overflow';
      const title = `Integer ${verb} in ${say.place(node)}`;
      const exact = numberOf(step.result);
      if (exact !== undefined && (exact < type.min || exact > type.max) && step.facts.length === 0)
        yield {
          severity: 'medium',
          title,
          detail: `${say.code(node)} comes to ${exact}, which a \`${type.name}\` cannot hold.`,
          at: [node],
        };

      // A view's result can only mislead the caller who supplied the number.
      if (!run.isExposed || run.entry?.stateMutability === 'view' || run.entry?.stateMutability === 'pure')
        continue;
      const lever = leverOf(step);
      // Whoever writes `unchecked` has usually reasoned about what storage can hold.
      if (!lever || (lever.via && !analysis.program.isBefore('0.8.0')) || isVerified(step)) continue;
      yield {
        severity: !valuesUsedIn(run).has(step.result) ? 'minor' : lever.via ? 'medium' : 'major',
        title,
        detail: `In ${say.path(step)}, ${say.code(node)} can ${verb} \`${type.name}\`. Any caller controls ${say.origin(lever)}, and no check keeps the result in range.`,
        at: [node, siteOf(step)],
      };
    }
  },
};
