import type { Detector } from '#functions/engines/solidity/detector.ts';
import { changesOf } from '#functions/engines/solidity/query/amounts.ts';
import { movesOf, placeOf, transactionsOf } from '#functions/engines/solidity/query/habits.ts';
import { isArgument } from '#functions/engines/solidity/query/taint.ts';
import { runsOnce } from '#functions/engines/solidity/query/takeovers.ts';
import { accrualsOf } from '#functions/engines/solidity/query/units.ts';
import { siteOf } from '#functions/engines/solidity/query/wording.ts';
import { stepsOf } from '#functions/engines/solidity/trace/step.ts';
import { overlaps, sourcesOf } from '#functions/engines/solidity/trace/value.ts';

export const missingAccrual: Detector = {
  id: 'missing-accrual',
  severity: 'medium',
  confidence: 'medium',
  category: 'logical-issue',
  weakness: 'missing-accrual',
  swc: [],
  description:
    'Interest, fees and rewards are worked out from the time since they were last settled. A rate or a balance that changes before they are settled applies to all of that time.',
  exploit:
    'The change is made long after the last settlement. The next one uses the new value for the whole period, so some users gain at the expense of others.',
  recommendation: 'Settle what has accrued before making the change.',

  *detect({ deployed }, say) {
    for (const contract of deployed) {
      const accruals = accrualsOf(contract);
      for (const run of transactionsOf(contract))
        for (const { write, slot, gains, losses, value } of changesOf(run)) {
          const accrual = accruals.find(({ rates }) => rates.some((rate) => placeOf(rate) === placeOf(slot)));
          if (!accrual || runsOnce(write)) continue;
          const { since, step } = accrual;
          const writes = stepsOf('write', run.steps);
          const settles = accruals.some((each) => writes.some((other) => overlaps(other.slot, each.since)));
          const settlers = contract
            .writesTo(since)
            .map((each) => each.run)
            .filter(({ entry }) => entry);
          const isSetting = sourcesOf(value).some(isArgument) && gains.length + losses.length === 0;
          // A balance that moves is evidence only where other functions settle before they move it.
          const isHabit =
            settlers.filter((other) => movesOf(other).some((move) => overlaps(move.slot, slot))).length >= 2;
          if (settles || !(isSetting || isHabit)) continue;
          yield {
            severity: since.operands.length > slot.operands.length ? 'minor' : 'medium',
            title: `${say.entry(run)} changes ${say.variable(slot)} without settling what has accrued`,
            detail: `${say.variable(slot)} goes into ${say.code(siteOf(step))}, which covers all the time since ${say.variable(since)}. ${say.entries(settlers)} bring${new Set(settlers).size > 1 ? '' : 's'} that up to date, and ${say.entry(run)} does not.`,
            group: since.variable,
            at: [siteOf(write)],
          };
        }
    }
  },
};
