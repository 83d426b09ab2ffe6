import type { Detector } from '#functions/engines/solidity/detector.ts';
import { stepsOf } from '#functions/engines/solidity/trace/step.ts';
import { isSlot, overlaps } from '#functions/engines/solidity/trace/value.ts';

export const storageLengthInLoop: Detector = {
  id: 'storage-length-in-loop',
  severity: 'optimization',
  confidence: 'high',
  category: 'gas-optimization',
  swc: [],
  description:
    'A loop’s condition is evaluated on every iteration, and the compiler does not cache what it reads from storage.',
  exploit: 'Each iteration pays about 100 gas more than it needs to.',
  recommendation: 'Read the length into a local variable before the loop.',

  *detect(analysis, say) {
    for (const loop of analysis.steps('loop')) {
      const { node, run, condition } = loop;
      const length = condition.operands
        .filter(isSlot)
        .find(
          (slot) =>
            slot.path.at(-1) === 'length' && analysis.program.ancestryOf(slot.node).includes(condition.node),
        );
      if (!length || run.entry?.stateMutability === 'view') continue;
      if (
        stepsOf('write', run.steps).some(({ slot, loops }) => loops.includes(loop) && overlaps(slot, length))
      )
        continue;
      yield {
        title: `${say.place(node)} reads ${say.code(length)} from storage on every iteration`,
        detail: `The loop tests ${say.code(condition)}, though nothing in it changes that length.`,
        at: [node],
      };
    }
  },
};
