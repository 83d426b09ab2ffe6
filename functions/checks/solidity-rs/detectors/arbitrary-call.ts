import type { Detector } from '#functions/engines/solidity/detector.ts';
import { entails, lastingFacts } from '#functions/engines/solidity/query/facts.ts';
import { isUnguarded } from '#functions/engines/solidity/query/guards.ts';
import { isArgument } from '#functions/engines/solidity/query/taint.ts';
import { tokenTransfersIn } from '#functions/engines/solidity/query/transfers.ts';
import { siteOf } from '#functions/engines/solidity/query/wording.ts';
import { isOperation, isSlot, partsOf, same, sourcesOf } from '#functions/engines/solidity/trace/value.ts';

export const arbitraryCall: Detector = {
  id: 'arbitrary-call',
  severity: 'major',
  confidence: 'medium',
  category: 'logical-issue',
  weakness: 'arbitrary-call',
  swc: ['SWC-105'],
  description:
    'A call whose target and data both come from the caller lets anyone act in the contract’s name.',
  exploit:
    'An attacker points the call at a token, with the data of a `transfer` or `transferFrom`, and takes what the contract holds or has been approved to spend.',
  recommendation:
    'Allow only known targets and selectors, or make the call from a separate contract that holds no funds, roles or allowances.',

  *detect(analysis, say) {
    for (const call of analysis.steps('call')) {
      const {
        how,
        target,
        args: [data],
        name,
      } = call;
      if (how !== 'call' || name || !data || !isArgument(target) || !isArgument(data) || !isUnguarded(call))
        continue;
      const isVetted = partsOf(...lastingFacts(call)).some(
        (each) =>
          (isSlot(each) || isOperation(each, 'keccak256')) &&
          partsOf(each).some((part) => sourcesOf(target).includes(part) && part.kind === 'input'),
      );
      const isPinned = entails(
        lastingFacts(call),
        ({ operator, left }) => operator === '==' && same(left, target),
      );
      // A bare multicall has nothing to lose.
      const { variables, runs } = call.run.contract;
      const isBare =
        variables.length === 0 && runs.every(({ steps }) => tokenTransfersIn(steps).length === 0);
      if (isVetted || isPinned || isBare) continue;
      yield {
        title: `${say.entry(call.run)} makes any call for any caller`,
        detail: `${say.path(call)} calls ${say.code(target)} with ${say.code(data)}. Both come from the caller, and neither is checked.`,
        at: [siteOf(call)],
      };
    }
  },
};
