import { expect, test } from 'vitest';
import { parseShorthand } from '#shared/domain/findings/shorthand.ts';
import { at } from '#test/support/samples.ts';

test('reads a finding from each line', () => {
  const input =
    'L1-L3, l7:Title\\: part:See https://a.example:Fix it:Gas Optimization:Informational\r\n\r\n:General';
  expect(parseShorthand(input, 'A.sol')).toMatchObject([
    {
      line: 1,
      finding: {
        locations: [at('A.sol', 1, 3), at('A.sol', 7)],
        title: 'Title: part',
        description: 'See https://a.example',
        recommendation: 'Fix it',
        category: ['gas-optimization'],
        severity: 'info',
      },
    },
    { line: 3, finding: { locations: [], title: 'General', category: [], severity: null } },
  ]);
});

test('tries JSON first, and fills in missing files', () => {
  const json = JSON.stringify({
    title: 'a:b',
    locations: [{ start: { line: 2 } }, { file: 'B.sol', start: { line: 3 } }],
  });
  expect(parseShorthand(json, 'A.sol')).toMatchObject([
    { finding: { title: 'a:b', locations: [{ file: 'A.sol' }, { file: 'B.sol' }] } },
  ]);
});

test.each([
  ['just words', 'No title'],
  ['Lx:Title', '"Lx" is not a range'],
  ['L1:Title:::spelling', '"spelling" is not a category'],
  ['L1:Title::::huge', '"huge" is not a severity'],
  ['L1:a:b:c:privilege:major:more', 'More than six fields'],
])('says why it cannot read %s, and reads the other lines', (line, error) => {
  expect(parseShorthand(`${line}\nL1:Fine`, 'A.sol')).toMatchObject([
    { line: 1, error: expect.stringContaining(error) },
    { finding: { title: 'Fine' } },
  ]);
});

test('lines need a file', () => {
  expect(parseShorthand('L1:Title')).toEqual([{ line: 1, error: expect.stringContaining('need a file') }]);
});
