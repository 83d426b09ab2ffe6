import type { Detector } from '#functions/engines/solidity/detector.ts';
import { isAgeChecked, isFeedRead } from '#functions/engines/solidity/query/markets.ts';
import { valuesUsedIn } from '#functions/engines/solidity/query/taint.ts';
import { stepsOf } from '#functions/engines/solidity/trace/step.ts';
import { isOperation } from '#functions/engines/solidity/trace/value.ts';

export const staleOraclePrice: Detector = {
  id: 'stale-oracle-price',
  severity: 'medium',
  confidence: 'high',
  category: 'volatile-code',
  weakness: 'oracle-validation',
  swc: [],
  description:
    'A price feed that has stopped updating goes on returning its last answer. Only the time of that answer shows whether it can still be used.',
  exploit:
    'The feed stalls while the market moves. An attacker borrows, mints or trades at the old price and keeps the difference.',
  recommendation:
    'Read `latestRoundData()`, and revert unless the answer is positive and `updatedAt` is within the feed’s heartbeat of `block.timestamp`.',

  *detect(analysis, say) {
    for (const call of analysis.steps('call')) {
      if (
        call.name === 'getPriceUnsafe' &&
        ![...valuesUsedIn(call.run)].some((each) => isOperation(each, '.publishTime'))
      )
        yield {
          title: `${say.place(call.node)} accepts an oracle price of any age`,
          detail: `${say.path(call)} reads ${say.code(call.node)}, but never looks at its \`publishTime\`.`,
          at: [call.node],
        };
      if (!isFeedRead(call)) continue;
      const isForwarded = stepsOf('output', call.run.steps).some(
        ({ values }) => call.name === 'latestRoundData' && values.includes(call.result),
      );
      if (isAgeChecked(call) || isForwarded) continue;
      yield {
        title: `${say.place(call.node)} accepts an oracle price of any age`,
        detail: `${say.path(call)} reads ${say.code(call.node)}, ${call.name === 'latestAnswer' ? 'which does not say when the price was set' : 'but never compares `updatedAt` with the current time'}.`,
        at: [call.node],
      };
    }
  },
};
