import fc from 'fast-check';
import { expect, test } from 'vitest';
import { piecesOf } from '#web/ui/word-pieces.ts';

test.each([
  [
    'The oracle lags by a week.',
    'In a crash, The oracle lags.',
    '{In a crash, }The oracle lags[ by a week].',
  ],
  ['It is a day old.', 'It is one week old.', 'It is [a day]{one week} old.'],
  ['f(a,b)', 'f(a, b)', 'f(a,{ }b)'],
])('marks only what differs between "%s" and "%s"', (before, after, marked) => {
  const parts = piecesOf(before, after).map(
    ({ same, removed, added }) => same + (removed && `[${removed}]`) + (added && `{${added}}`),
  );
  expect(parts.join('')).toBe(marked);
});

test('the pieces hold both texts whole', () => {
  const text = fc.string({ unit: fc.constantFrom('a', 'b', ' ', ' ', '\n', '.', '😀') });
  const holdsBoth = fc.property(text, text, (before, after) => {
    const pieces = piecesOf(before, after);
    expect(pieces.map(({ same, removed }) => same + removed).join('')).toBe(before);
    expect(pieces.map(({ same, added }) => same + added).join('')).toBe(after);
  });
  fc.assert(holdsBoth, { seed: 1 });
});
