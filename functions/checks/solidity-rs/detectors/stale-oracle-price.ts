import type { Detector } from '#functions/engines/solidity/detector.ts';
import { stepsOf, usesOf } from '#functions/engines/solidity/trace/step.ts';
import { isGlobal, isOperation, partsOf, type Value } from '#functions/engines/solidity/trace/value.ts';

/** The place of `updatedAt` among the values that Chainlink's `latestRoundData` returns. */
const UPDATED_AT = '.3';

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
      if (call.name !== 'latestRoundData' && call.name !== 'latestAnswer') continue;
      const isTime = (value: Value) => isOperation(value, UPDATED_AT) && value.operands[0] === call.result;
      // Testing the time against zero says nothing of its age. Passing it on leaves the test to the receiver.
      const isAged = call.run.steps.some((step) => {
        const parts = partsOf(...usesOf(step));
        return (
          parts.some(isTime) &&
          (step.kind !== 'check' || parts.some((each) => isGlobal(each, 'block.timestamp')))
        );
      });
      const isForwarded = stepsOf('output', call.run.steps).some(
        ({ values }) => call.name === 'latestRoundData' && values.includes(call.result),
      );
      if (isAged || isForwarded) continue;
      yield {
        title: `${say.place(call.node)} accepts an oracle price of any age`,
        detail: `${say.path(call)} reads ${say.code(call.node)}, ${call.name === 'latestAnswer' ? 'which does not say when the price was set' : 'but never compares `updatedAt` with the current time'}.`,
        at: [call.node],
      };
    }
  },
};
