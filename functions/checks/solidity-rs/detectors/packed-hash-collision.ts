import type { Detector } from '#functions/engines/solidity/detector.ts';
import { isArgument } from '#functions/engines/solidity/query/taint.ts';
import { typeOf } from '#functions/engines/solidity/syntax/nodes.ts';
import { isOperation, type Value } from '#functions/engines/solidity/trace/value.ts';

const isDynamicArgument = (value: Value | undefined) =>
  !!value && isArgument(value) && /^(string|bytes)\b|\[\]/.test(typeOf(value.node));

export const packedHashCollision: Detector = {
  id: 'packed-hash-collision',
  severity: 'medium',
  confidence: 'medium',
  category: 'data-flow',
  weakness: 'signature',
  swc: ['SWC-133'],
  description:
    'Packed encoding does not record where one variable-length value ends and the next begins, so different arguments can have the same hash.',
  exploit:
    'An attacker moves elements from one argument to its neighbour. The hash is unchanged, so a signature or a record made for the original is accepted for the forgery.',
  recommendation: 'Use `abi.encode`, or hash each variable-length value on its own.',

  *detect(analysis, say) {
    for (const step of analysis.steps('builtin')) {
      if (step.name !== 'keccak256' || !step.run.isExposed) continue;
      // Before 0.5, `keccak256` packs its own arguments.
      const packed = step.args.flatMap((each) =>
        isOperation(each, 'abi.encodePacked') ? each.operands : each,
      );
      const pair = packed.filter(
        (each, index) =>
          isDynamicArgument(each) &&
          (isDynamicArgument(packed[index - 1]) || isDynamicArgument(packed[index + 1])),
      );
      if (pair.length === 0) continue;
      yield {
        title: `Different arguments can have the same hash in ${say.place(step.node)}`,
        detail: `${say.path(step)} hashes ${say.list(pair.map((each) => say.code(each)))} side by side, and the caller chooses the length of each.`,
        at: [step.node],
      };
    }
  },
};
