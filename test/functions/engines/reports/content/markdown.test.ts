import { expect, test } from 'vitest';
import { markdown } from '#functions/engines/reports/content/markdown.ts';
import { textOf, withCodeSpans } from '#shared/domain/reports/document/blocks.ts';

test('combines nested styles and resolves link references', () => {
  expect(markdown('**[`buy`][1]**~~*old*~~\n\n[1]: https://example.com/buy')).toEqual([
    {
      kind: 'paragraph',
      runs: [
        { text: 'buy', bold: true, code: true, href: 'https://example.com/buy' },
        { text: 'old', strike: true, italic: true },
      ],
    },
  ]);
});

test('keeps HTML as text, except for line breaks', () => {
  const blocks = markdown('<script>alert(1)</script>\n\nVec<u8><br>\nnext');
  expect(blocks.map(({ runs }) => textOf(runs))).toEqual(['<script>alert(1)</script>', 'Vec<u8>\nnext']);
});

test('parts a paragraph around an attached image, and sets one from a table after it', () => {
  const blocks = markdown(
    'Before ![a](attachment:1) after\n\n| h |\n|-|\n| ![b][ref] |\n\n[ref]: attachment:2',
  );
  expect(blocks).toMatchObject([
    { runs: [{ text: 'Before' }] },
    { kind: 'image', id: '1', caption: 'a' },
    { runs: [{ text: 'after' }] },
    { kind: 'table' },
    { kind: 'image', id: '2' },
  ]);
});

test.each([
  ['emphasis', `${'*a **b '.repeat(5000)}x${' b** a*'.repeat(5000)}`],
  ['quotes', `${'>'.repeat(20_000)} x`],
])('gives thousands of nested %s as plain text', (_, source) => {
  expect(markdown(source)).toEqual([{ kind: 'paragraph', runs: [{ text: source }] }]);
});

test('turns a remote image into a link', () => {
  expect(markdown('![trace](https://example.com/a.png)')[0].runs).toEqual([
    { text: '[Image: trace]', href: 'https://example.com/a.png' },
  ]);
});

test('keeps the number at which a list starts', () => {
  expect(markdown('3. a\n4. b')).toMatchObject([{ kind: 'list', start: 3 }]);
});

test('continues a wide table in parts that repeat its first column', () => {
  const row = (cell) => `|${Array.from({ length: 20 }, (_, index) => cell(index)).join('|')}|`;
  const parts = markdown(
    [row((index) => `title${index}`), row(() => '-'), row((index) => `cell${index}`)].join('\n'),
  );
  const cells = parts.map(({ rows }) => rows[0].map(textOf));
  expect(cells.map(([first]) => first)).toEqual(['cell0', 'cell0', 'cell0']);
  expect(cells.flatMap(([, ...rest]) => rest)).toEqual(
    Array.from({ length: 19 }, (_, index) => `cell${index + 1}`),
  );
});

test('reads only code spans in a title', () => {
  expect(withCodeSpans('`a * b` in _init_ is `odd')).toEqual([
    { text: 'a * b', code: true },
    { text: ' in _init_ is `odd', code: false },
  ]);
});
