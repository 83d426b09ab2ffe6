import type { Detector } from '#functions/engines/solidity/detector.ts';
import { stepsAfter } from '#functions/engines/solidity/query/facts.ts';
import { siteOf } from '#functions/engines/solidity/query/wording.ts';
import { isGlobal, isOperation, type Value } from '#functions/engines/solidity/trace/value.ts';

export const reusedMsgValue: Detector = {
  id: 'reused-msg-value',
  severity: 'major',
  confidence: 'medium',
  category: 'logical-issue',
  weakness: 'wrong-operand',
  swc: [],
  description:
    '`msg.value` is paid once and stays the same for the whole call. A loop that credits or spends it counts the same ether in every iteration.',
  exploit:
    'An attacker pays for one item and asks for many. Each is credited in full, at the expense of the contract’s other funds.',
  recommendation: 'Add up what the iterations need, and compare the total with `msg.value` once.',

  *detect({ runs }, say) {
    const isPayment = (value: Value | undefined) => isGlobal(value, 'msg.value');
    for (const step of runs.flatMap(({ steps }) => steps.filter(({ loops }) => loops.length > 0))) {
      const isCredited =
        step.kind === 'write' && isOperation(step.value, '+') && step.value.operands.some(isPayment);
      const isSpent = step.kind === 'call' && isPayment(step.ether);
      // A search that stops at its first match uses the payment once.
      const repeats = () =>
        stepsAfter(step)
          .concat(step)
          .some(({ next }) => next.some((each) => each === step.loops.at(-1)));
      if (!(isCredited || isSpent) || !repeats()) continue;
      yield {
        title: `${say.entry(step.run)} uses \`msg.value\` in every iteration of a loop`,
        detail: `${say.path(step)} runs ${say.code(siteOf(step))} in a loop, each time with the whole of \`msg.value\`.`,
        at: [siteOf(step)],
      };
    }
  },
};
