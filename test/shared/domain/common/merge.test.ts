import fc from 'fast-check';
import { expect, test } from 'vitest';
import { z } from 'zod';
import { isSame, mergeEdits, mergeLists, revise } from '#shared/domain/common/merge.ts';

const fields = z.object({ a: z.number(), b: z.number(), c: z.number() });
const edit = fc.record({ field: fc.constantFrom('a', 'b', 'c'), value: fc.nat(3), opened: fc.nat() });

test("a stale whole record applies its sender's edit, or conflicts, and never undoes anyone else's", () => {
  fc.assert(
    fc.property(fc.array(edit, { maxLength: 10 }), (edits) => {
      const history = [{ a: 0, b: 0, c: 0, rev: 1 }];
      for (const { field, value, opened } of edits) {
        const [seen, current] = [history[opened % history.length], history.at(-1)];
        const merge = () => mergeEdits(current, { ...seen, [field]: value }, fields);
        const isEdit = value !== seen[field] && value !== current[field];
        const changedSince = history.slice(seen.rev).some((later) => later[field] !== seen[field]);
        if (isEdit && changedSince) {
          expect(merge).toThrow(
            expect.objectContaining({
              extra: { rev: current.rev, conflicts: [{ field, yours: value, theirs: current[field] }] },
            }),
          );
        } else {
          expect(merge()).toEqual(isEdit ? { [field]: value } : {});
          history.push(revise(current, { ...current, ...merge() }));
        }
      }
    }),
    { seed: 7, numRuns: 1000 },
  );
});

test('values are the same whatever the order of their keys', () => {
  expect(isSame([{ a: 1, b: { c: 2, d: 3 } }], [{ b: { d: 3, c: 2 }, a: 1 }])).toBe(true);
  expect(isSame([1, 2], [2, 1])).toBe(false);
});

test("merging two edits of a list keeps each side's additions and removals", () => {
  const sides = { yours: ['b', 'c', 'mine', 'ours'], theirs: ['a', 'c', 'ours', 'theirs'] };
  expect(mergeLists({ field: 'tags', ...sides }, ['a', 'b', 'c'])).toEqual(['c', 'ours', 'theirs', 'mine']);
  expect(mergeLists({ field: 'schedule', ...sides }, [])).toBeUndefined();
});
