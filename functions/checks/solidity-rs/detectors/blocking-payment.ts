import type { Detector } from '#functions/engines/solidity/detector.ts';
import { isSender, isUnguarded } from '#functions/engines/solidity/query/guards.ts';
import { mustSucceed, plainPaymentsIn } from '#functions/engines/solidity/query/transfers.ts';
import { siteOf } from '#functions/engines/solidity/query/wording.ts';
import { stepsOf } from '#functions/engines/solidity/trace/step.ts';
import { isOperation, isSlot, optionsOf, partsOf, same } from '#functions/engines/solidity/trace/value.ts';

export const blockingPayment: Detector = {
  id: 'blocking-payment',
  severity: 'medium',
  confidence: 'medium',
  category: 'logical-issue',
  weakness: 'blocked-payment',
  swc: ['SWC-113'],
  description:
    'A contract can refuse ether. When a function must pay a third party in order to finish, that party decides whether it ever does.',
  exploit:
    'An attacker takes part through a contract that reverts on receiving ether. From then on the function fails for everyone, and the funds behind it are stuck.',
  recommendation: 'Record what each party is owed, and let them withdraw it themselves.',

  *detect({ runs }, say) {
    for (const { call, to } of runs.flatMap(({ steps, isExposed }) =>
      isExposed ? plainPaymentsIn(steps) : [],
    )) {
      const payee = optionsOf(to).find(isSlot);
      if (!payee || !mustSucceed(call)) continue;
      const isBatch =
        call.loops.length > 0 &&
        partsOf(payee).some((each) => isOperation(each, 'varying') || (isSlot(each) && each !== payee));
      // The payee can be replaced only by paying them, as with the leader of an auction.
      const isIncumbent =
        stepsOf('write', call.run.steps).some(({ slot, value }) => same(slot, payee) && isSender(value)) &&
        isUnguarded(call);
      if (!isBatch && !isIncumbent) continue;
      yield {
        title: `One recipient can block ${say.entry(call.run)}`,
        detail: `${say.path(call)} reverts unless ${say.code(siteOf(call))} succeeds. ${isBatch ? `It pays each of ${say.variable(payee)} in one loop, so a single refusal stops every payment.` : `${say.code(payee)} can be replaced only after being paid, so it can keep its place by refusing.`}`,
        at: [siteOf(call)],
      };
    }
  },
};
