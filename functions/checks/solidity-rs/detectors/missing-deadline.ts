import type { Detector } from '#functions/engines/solidity/detector.ts';
import { entails } from '#functions/engines/solidity/query/facts.ts';
import { limitsOf } from '#functions/engines/solidity/query/swaps.ts';
import { isArgument } from '#functions/engines/solidity/query/taint.ts';
import { isGlobal, numberOf, sourcesOf } from '#functions/engines/solidity/trace/value.ts';

export const missingDeadline: Detector = {
  id: 'missing-deadline',
  severity: 'minor',
  confidence: 'high',
  category: 'logical-issue',
  weakness: 'slippage',
  swc: [],
  description:
    'A deadline that is computed from `block.timestamp`, or set to the largest number, is met whenever the transaction happens to run.',
  exploit:
    'The transaction stays pending until the market has moved, and is then executed against a minimum that is long out of date.',
  recommendation: 'Take the deadline from the caller.',

  *detect(analysis, say) {
    for (const call of analysis.steps('call')) {
      const { deadline, minimums } = limitsOf(call);
      // With no minimum there is nothing to go out of date, and a graver finding.
      if (!deadline || minimums.every(({ kind }) => kind === 'constant')) continue;
      const neverPasses =
        sourcesOf(deadline).some((each) => isGlobal(each, 'block.timestamp')) ||
        (numberOf(deadline) ?? 0n) >= 1n << 64n;
      const isCheckedHere = entails(
        call.facts,
        ({ left, right }) => isGlobal(left, 'block.timestamp') && isArgument(right),
      );
      if (!neverPasses || isCheckedHere) continue;
      yield {
        title: `The trade in ${say.place(call.node)} never expires`,
        detail: `${say.path(call)} passes ${say.code(deadline)} to \`${call.name}\` as its deadline.`,
        at: [call.node],
      };
    }
  },
};
