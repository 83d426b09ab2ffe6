import type { Detector } from '#functions/engines/solidity/detector.ts';
import type { Change } from '#functions/engines/solidity/query/amounts.ts';
import { isPublic } from '#functions/engines/solidity/query/guards.ts';
import { placeOf, requirementsOf, settingsOf } from '#functions/engines/solidity/query/habits.ts';
import { isArgument, runsOnce } from '#functions/engines/solidity/query/taint.ts';
import { isClock } from '#functions/engines/solidity/query/units.ts';
import { siteOf } from '#functions/engines/solidity/query/wording.ts';
import { integerTypeOf } from '#functions/engines/solidity/syntax/nodes.ts';
import { numberOf, same, sourcesOf } from '#functions/engines/solidity/trace/value.ts';

/** The check that holds a new setting within some range. That it is not zero is too common an afterthought to count. */
const boundOn = ({ write, value }: Change) =>
  requirementsOf(write.run).find(
    ({ operator, left, right }) =>
      operator.startsWith('<') &&
      numberOf(left) !== 0n &&
      sourcesOf(left, right).some((each) => same(each, value)) &&
      !sourcesOf(left, right).some(isClock),
  );

export const unboundedSetter: Detector = {
  id: 'unbounded-setter',
  severity: 'minor',
  confidence: 'high',
  category: 'logical-issue',
  weakness: 'missing-check',
  swc: [],
  description: 'A bound on a setting is a promise to users only if every way to set it enforces the bound.',
  exploit:
    'A value that is refused in one place is set through the other, and the code that relies on the bound overcharges or reverts.',
  recommendation: 'Set the variable through one internal function that checks the bound.',

  *detect({ deployed }, say) {
    for (const { runs } of deployed) {
      const settings = runs
        .flatMap(settingsOf)
        .filter(
          ({ value, slot }) =>
            integerTypeOf(value.node) &&
            slot.operands.every((key) => key.kind === 'constant' || isArgument(key)) &&
            !slot.operands.includes(value),
        );
      for (const setting of settings) {
        const { write, slot } = setting;
        if (!write.run.isExposed || isPublic(write) || runsOnce(write) || boundOn(setting)) continue;
        const [bound] = settings
          .filter((other) => placeOf(other.slot) === placeOf(slot) && other.write.run !== write.run)
          .flatMap((other) => boundOn(other) ?? []);
        if (!bound) continue;
        yield {
          title: `${say.entry(write.run)} sets ${say.variable(slot)} without its bound`,
          detail: `Where ${say.entry(bound.check.run)} sets ${say.variable(slot)}, it requires ${say.code(bound.check.node)}. ${say.path(write)} accepts any value.`,
          group: write.run.entry,
          at: [siteOf(write), siteOf(bound.check)],
        };
      }
    }
  },
};
