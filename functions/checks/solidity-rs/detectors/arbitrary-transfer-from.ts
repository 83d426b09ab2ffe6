import type { Detector } from '#functions/engines/solidity/detector.ts';
import { entails, lastingFacts, stepsBefore } from '#functions/engines/solidity/query/facts.ts';
import { isUnguarded } from '#functions/engines/solidity/query/guards.ts';
import { tokenTransfersIn } from '#functions/engines/solidity/query/transfers.ts';
import { siteOf } from '#functions/engines/solidity/query/wording.ts';
import { stepsOf } from '#functions/engines/solidity/trace/step.ts';
import { numberOf, partsOf } from '#functions/engines/solidity/trace/value.ts';

export const arbitraryTransferFrom: Detector = {
  id: 'arbitrary-transfer-from',
  severity: 'major',
  confidence: 'medium',
  category: 'logical-issue',
  weakness: 'arbitrary-call',
  swc: ['SWC-105'],
  description:
    'An allowance is given to the contract, not to its callers. A function that takes tokens from any address it is told to lets everyone spend everyone else’s allowance.',
  exploit:
    'A user approves the contract in order to use it. An attacker calls the function with that user’s address, and spends their tokens.',
  recommendation:
    'Take tokens from `msg.sender`, or verify that the holder has authorised this very transfer.',

  *detect({ runs }, say) {
    for (const { call, from } of runs.flatMap(({ steps }) => tokenTransfersIn(steps))) {
      if (from?.kind !== 'input' || !isUnguarded(call)) continue;
      // The holder was asked, as a flash borrower is, or the code looks into who they are.
      const isAsked = stepsOf('call', stepsBefore(call)).some(({ target }) => target === from);
      const isVetted = entails(
        lastingFacts(call),
        ({ operator, left, right }) =>
          numberOf(right) !== 0n && operator !== '!=' && partsOf(left, right).includes(from),
      );
      if (isAsked || isVetted) continue;
      yield {
        title: `${say.entry(call.run)} spends the allowance of any address`,
        detail: `${say.path(call)} calls ${say.code(siteOf(call))}, where the holder is the parameter ${say.code(from)}. Nothing ties it to the caller.`,
        at: [siteOf(call)],
      };
    }
  },
};
