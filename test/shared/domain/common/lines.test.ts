import { expect, test } from 'vitest';
import { splitLines } from '#shared/domain/common/lines.ts';

test.each([
  ['', []],
  ['a', ['a']],
  ['a\n', ['a']],
  ['\n', ['']],
  ['a\n\n', ['a', '']],
  ['a\r\nb\rc\nd', ['a', 'b', 'c', 'd']],
  ['a\n\rb', ['a', '', 'b']],
  ['a\fb\u2028c', ['a\fb\u2028c']],
])('splits %j into %j', (text, lines) => {
  expect(splitLines(text)).toEqual(lines);
});
