import type { Detector } from '#functions/engines/solidity/detector.ts';
import { isNonZero, stepsBefore } from '#functions/engines/solidity/query/facts.ts';
import { isPublic } from '#functions/engines/solidity/query/guards.ts';
import { isArgument } from '#functions/engines/solidity/query/taint.ts';
import { unboundedInputIn } from '#functions/engines/solidity/query/unbounded.ts';
import { siteOf } from '#functions/engines/solidity/query/wording.ts';
import { stepsOf, usesOf } from '#functions/engines/solidity/trace/step.ts';
import {
  isOperation,
  isSlot,
  overlaps,
  partsOf,
  type Slot,
  same,
} from '#functions/engines/solidity/trace/value.ts';

export const arbitraryStorageWrite: Detector = {
  id: 'arbitrary-storage-write',
  severity: 'critical',
  confidence: 'high',
  category: 'data-flow',
  weakness: 'access-control',
  swc: ['SWC-124'],
  description:
    'Before Solidity 0.6 the length of a storage array can be set directly. An array that is long enough spans all of storage, so writing to an element can overwrite any variable.',
  exploit:
    'An attacker makes the array enormous, works out the index at which it overlaps the owner’s slot, and writes their own address there.',
  recommendation:
    'Resize arrays only with `push` and `pop`, or use a mapping. Require an array to be non-empty before shortening it.',

  *detect(analysis, say) {
    for (const resize of analysis.steps('write')) {
      const { slot, value, how, run, facts } = resize;
      if (how !== 'assign' || slot.path.at(-1) !== 'length' || !isPublic(resize)) continue;
      const array = { ...slot, path: slot.path.slice(0, -1) };
      const isElement = (other: Slot) =>
        typeof other.path[array.path.length] === 'object' && overlaps(other, array);
      // Reading an element first would have failed on an empty array.
      const isIndexed = partsOf(...stepsBefore(resize).flatMap(usesOf))
        .filter(isSlot)
        .some(isElement);
      const underflows =
        isOperation(value, '-') && same(value.operands[0], slot) && !isNonZero(slot, facts) && !isIndexed;
      if (!underflows && !unboundedInputIn(value, resize)) continue;

      const writes = run.contract
        .writesTo(array)
        .filter((write) => isElement(write.slot) && isPublic(write) && write.slot.operands.some(isArgument));
      if (writes.length === 0) continue;
      const checks = stepsOf('check', stepsBefore(resize)).filter(({ condition }) =>
        partsOf(condition).some((each) => same(each, slot)),
      );
      yield {
        title: `Anyone can write anywhere in storage through ${say.variable(slot)}`,
        detail: `In ${say.path(resize)}, ${say.code(resize.node)} ${underflows ? 'wraps around when the array is empty' : 'sets a length that the caller chooses'}. ${say.list(writes.map((write) => say.entry(write.run)))} then writes at any index.`,
        at: [resize.node, ...[...checks, ...writes].map(siteOf)],
      };
    }
  },
};
