import type { Detector } from '#functions/engines/solidity/detector.ts';
import { isPublic } from '#functions/engines/solidity/query/guards.ts';
import {
  movesFunds,
  placeOf,
  placesTestedIn,
  requirementsOf,
  transactionsOf,
} from '#functions/engines/solidity/query/habits.ts';
import { isClock } from '#functions/engines/solidity/query/units.ts';
import { siteOf } from '#functions/engines/solidity/query/wording.ts';
import { typeOf } from '#functions/engines/solidity/syntax/nodes.ts';
import { type Run, stepsOf } from '#functions/engines/solidity/trace/step.ts';
import { isSlot, type Value } from '#functions/engines/solidity/trace/value.ts';

/** A run's demand that the time has not passed a stored moment, or has reached it, with that moment itself allowed. */
const inclusiveBoundsOf = (run: Run) =>
  requirementsOf(run).flatMap(({ operator, left, right, check }) => {
    const [moment, side] = isClock(left) ? [right, 'until'] : [left, 'from'];
    const isStored = isSlot(moment) || moment.kind === 'result';
    return operator === '<=' && [left, right].some(isClock) && isStored ? { moment, side, check } : [];
  });

const nameOf = (moment: Value) =>
  isSlot(moment) ? placeOf(moment) : moment.kind === 'result' && moment.name;

export const overlappingPeriods: Detector = {
  id: 'overlapping-periods',
  severity: 'minor',
  confidence: 'medium',
  category: 'logical-issue',
  weakness: 'wrong-operand',
  swc: ['SWC-116'],
  description:
    'When one period runs up to and including a moment, and the next starts at that moment, both are open in one block.',
  exploit:
    'In that block an attacker settles, and then acts again as though the first period were still running, or a late user pays into something that has been settled.',
  recommendation: 'Make one of the two comparisons strict.',

  *detect({ deployed }, say) {
    for (const contract of deployed) {
      const bounds = transactionsOf(contract).filter(movesFunds).flatMap(inclusiveBoundsOf);
      for (const early of bounds.filter(({ side, check }) => side === 'until' && isPublic(check))) {
        const { run } = early.check;
        const late = bounds.find(
          ({ side, moment, check }) =>
            side === 'from' && check.run !== run && nameOf(moment) === nameOf(early.moment),
        );
        // A flag that the later function sets may close the earlier one.
        const isClosed =
          late &&
          stepsOf('write', late.check.run.steps).some(
            ({ slot, value }) =>
              value.kind === 'constant' &&
              typeOf(slot.node) === 'bool' &&
              placesTestedIn(run).has(placeOf(slot)),
          );
        if (!late || isClosed) continue;
        yield {
          title: `${say.entry(run)} and ${say.entry(late.check.run)} can both run at ${say.variable(early.moment)}`,
          detail: `${say.entry(run)} requires ${say.code(early.check.node)}, and ${say.entry(late.check.run)} requires ${say.code(late.check.node)}. Both hold at that very moment.`,
          group: late.check.node,
          at: [siteOf(early.check), siteOf(late.check)],
        };
      }
    }
  },
};
