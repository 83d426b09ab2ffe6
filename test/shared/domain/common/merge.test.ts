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
  expect(mergeLists({ field: 'tags', ...sides }, ['a', 'b', 'c'])).toEqual(['c', 'mine', 'ours', 'theirs']);
  expect(mergeLists({ field: 'schedule', ...sides }, [])).toBeUndefined();
});

const record = z.object({ text: z.string(), items: z.array(z.unknown()).max(5) });

/** What is stored when `theirs` and then `yours` are saved, both begun from `base`. */
function saved(field, base, yours, theirs) {
  const opened = { [field]: base, rev: 1 };
  const current = revise(opened, { ...opened, [field]: theirs });
  return { ...current, ...mergeEdits(current, { [field]: yours, rev: 1 }, record) }[field];
}

test.each([
  ['lines that touch', 'a\nb\nc', 'A\nb\nc', 'a\nB\nc', 'A\nB\nc'],
  ['a removal and an edit', 'a\nb\nc', 'b\nc', 'a\nb\nC', 'b\nC'],
  ['lines added at one place', 'a', 'a\nmine', 'a\ntheirs', 'a\ntheirs\nmine'],
  ['the same edit on both sides', 'a\nb\nc', 'A\nb\nC', 'A\nb\nc', 'A\nb\nC'],
  ['Windows line ends', 'a\r\nb\r\nc', 'A\r\nb\r\nc', 'a\r\nb\r\nC', 'A\r\nb\r\nC'],
])('a text merges %s', (_, base, yours, theirs, merged) => {
  expect(saved('text', base, yours, theirs)).toBe(merged);
});

test.each([
  ['one line edited twice', 'text', 'a\nb', 'a\nmine', 'a\ntheirs'],
  ['a line edited and removed', 'text', 'a\nb\nc', 'a\nc', 'a\nB\nc'],
  ['two first drafts', 'text', '', 'mine\n\nand more', 'theirs'],
  ['one item edited twice', 'items', [{ n: 1 }], [{ n: 2 }], [{ n: 3 }]],
  ['lists that together pass the limit', 'items', [], [1, 2, 3], [4, 5, 6]],
])('%s is a clash', (_, field, base, yours, theirs) => {
  expect(() => saved(field, base, yours, theirs)).toThrow(`Someone else has changed ${field}`);
});

test('a list keeps both sides’ moves, additions and removals', () => {
  const merged = (...sides) => saved('items', ...sides.map((side) => [...side])).join('');
  expect(merged('abcde', 'eabcd', 'bcade')).toBe('ebcad');
  expect(merged('abc', 'cab', 'ab')).toBe('ab');
  expect(merged('abc', 'acx', 'yabc')).toBe('yacx');
  expect([merged('ab', 'Ab', 'aB'), merged('ab', 'aB', 'Ab')]).toEqual(['AB', 'AB']);
});

test('a text read before the oldest change that is remembered is a clash, and undoes nothing', () => {
  let current = { text: 'a\nb\nc', rev: 1 };
  for (let n = 0; n < 12; n++) current = revise(current, { ...current, text: `A\nb\nc${n}` });
  expect(() => mergeEdits(current, { text: 'a\nB\nc', rev: 1 }, record)).toThrow('Someone else');
});

test('merged lines are neither lost nor doubled, also when the save is sent again', () => {
  const changes = fc.array(fc.constantFrom('keep', 'keep', 'keep', 'edit', 'drop', 'add'), {
    minLength: 6,
    maxLength: 6,
  });
  const base = ['p0', '', 'p2', 'p3', '', 'p5'];
  const edited = (who, steps) =>
    base.flatMap(
      (line, at) => ({ keep: line, edit: who + at, drop: [], add: [line, '', who + at] })[steps[at]],
    );
  const words = (text) => text.split('\n').filter(Boolean).sort();
  let merges = 0;
  fc.assert(
    fc.property(changes, changes, (mine, other) => {
      const [yours, theirs] = [edited('y', mine), edited('t', other)];
      const expected = [...new Set([...yours, ...theirs])].filter(
        (line) => !base.includes(line) || (yours.includes(line) && theirs.includes(line)),
      );
      let current = revise({ text: base.join('\n'), rev: 1 }, { text: theirs.join('\n') });
      for (const _ of ['sent', 'sent again']) {
        let edits = {};
        try {
          edits = mergeEdits(current, { text: yours.join('\n'), rev: 1 }, record);
        } catch (error) {
          expect(error.status).toBe(409);
          return;
        }
        current = revise(current, { ...current, ...edits });
        expect(words(current.text)).toEqual(words(expected.join('\n')));
        merges++;
      }
    }),
    { seed: 7, numRuns: 2000 },
  );
  expect(merges).toBeGreaterThan(500);
});
