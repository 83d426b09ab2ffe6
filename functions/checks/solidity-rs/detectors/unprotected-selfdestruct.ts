import type { Detector } from '#functions/engines/solidity/detector.ts';
import { isUnguarded } from '#functions/engines/solidity/query/guards.ts';
import { chooserOf } from '#functions/engines/solidity/query/taint.ts';
import { siteOf } from '#functions/engines/solidity/query/wording.ts';
import { isSlot, partsOf } from '#functions/engines/solidity/trace/value.ts';

export const unprotectedSelfdestruct: Detector = {
  id: 'unprotected-selfdestruct',
  severity: 'critical',
  confidence: 'high',
  category: 'privilege',
  weakness: 'access-control',
  swc: ['SWC-106'],
  description:
    '`selfdestruct` sends away all the ether of a contract. On chains without EIP-6780 it also removes its code and storage for good.',
  exploit:
    'An attacker calls the function. The ether leaves the contract, and the tokens and contracts that depend on it may be stranded.',
  recommendation: 'Remove `selfdestruct`, or restrict it to a trusted role.',

  *detect(analysis, say) {
    for (const step of analysis.steps('builtin')) {
      const { entry } = step.run;
      if (step.name !== 'selfdestruct' || !entry || !isUnguarded(step)) continue;
      // A contract may wind itself up for its owner once its work is done.
      const isScheduled = partsOf(...step.facts).some(isSlot) && !step.args.some((to) => chooserOf(step, to));
      if (isScheduled) continue;
      yield {
        title: `Anyone can destroy ${say.code(step.run.contract.definition)} through ${say.code(entry)}`,
        detail: `${say.path(step)} reaches ${say.code(step.node)} without checking the caller.`,
        at: [siteOf(step), entry],
      };
    }
  },
};
