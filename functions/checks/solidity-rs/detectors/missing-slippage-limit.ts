import type { Detector } from '#functions/engines/solidity/detector.ts';
import { allStepsOf, deepSourcesOf } from '#functions/engines/solidity/query/callees.ts';
import { entails, requiredAfter } from '#functions/engines/solidity/query/facts.ts';
import { isFeedRead, isPoolState, isQuote, limitsOf } from '#functions/engines/solidity/query/markets.ts';
import { isArgument } from '#functions/engines/solidity/query/taint.ts';
import { stepsOf } from '#functions/engines/solidity/trace/step.ts';
import { numberOf, sourcesOf } from '#functions/engines/solidity/trace/value.ts';

export const missingSlippageLimit: Detector = {
  id: 'missing-slippage-limit',
  severity: 'medium',
  confidence: 'high',
  category: 'logical-issue',
  weakness: 'slippage',
  swc: ['SWC-114'],
  description:
    'A trade with no minimum return accepts any price. A minimum that is quoted in the same transaction is no better, since the quote moves with the pool.',
  exploit:
    'An attacker trades just before the transaction to worsen the price, and trades back just after it, keeping most of the value.',
  recommendation:
    'Take the minimum from the caller, or derive it from an oracle that the pool’s current state cannot move.',

  *detect(analysis, say) {
    for (const call of analysis.steps('call')) {
      const { minimums } = limitsOf(call);
      const quote = deepSourcesOf(...minimums).find((each) => isQuote(each) || isPoolState(each));
      const isZero = minimums.length > 0 && minimums.every((minimum) => (numberOf(minimum) ?? 2n) <= 1n);
      // The caller's minimum may be applied to the proceeds instead.
      const isCheckedAfter = () =>
        entails(
          requiredAfter(call),
          ({ operator, left, right }) =>
            operator.startsWith('<') &&
            isArgument(left) &&
            sourcesOf(right).some(({ kind }) => kind === 'result'),
        );
      // A pool's price is a fair basis once it has been held against an average or a feed.
      const isVetted =
        quote &&
        stepsOf('call', allStepsOf(call.run)).some((other) => other.name === 'observe' || isFeedRead(other));
      if (!(isZero || quote) || isVetted || isCheckedAfter()) continue;
      yield {
        title: `${say.place(call.node)} trades at any price`,
        detail: `${say.path(call)} calls \`${call.name}\` with ${quote ? `a minimum taken from ${say.code(quote)}` : 'no real minimum for what it gets back'}.`,
        at: [call.node],
      };
    }
  },
};
