import { expect, test } from 'vitest';
import { uncompared, withoutCopies } from '#functions/engines/similarity/copy-count.ts';
import { Corpus } from '#functions/engines/similarity/corpus.ts';
import { tokenise } from '#functions/engines/similarity/tokens.ts';
import { forkOf } from '#test/support/forks.ts';
import { lottery, staking } from '#test/support/similar-code.ts';

function countOf(text, originals, language = 'Solidity') {
  const corpus = new Corpus();
  for (const [path, original] of Object.entries(originals))
    corpus.add({ codes: tokenise(original, language).codes, from: { kind: 'library', path } });
  const tokens = tokenise(text, language);
  return withoutCopies(uncompared('file', language, text, tokens), tokens, corpus);
}

test('a copy has no new line, and other code has no other', () => {
  expect(countOf(staking, { lottery, staking })).toMatchObject({
    code: 19,
    library: 19,
    new: 0,
    copies: [{ path: 'staking', lines: 19, renamed: 0, ranges: [{ start: 2, end: 23 }] }],
  });
  expect(countOf(lottery, { staking })).toMatchObject({ library: 0, new: 11, copies: [] });
});

test('a renamed and reformatted copy is a near copy', () => {
  const { new: fresh, copies } = countOf(forkOf(staking), { staking });
  expect(fresh).toBe(0);
  expect(copies[0].renamed).toBeGreaterThan(10);
});

test.each([
  ['number', '/ 1000', '/ 10000', 17],
  ['operator', 'total -= owed', 'total += owed', 21],
  ['global', '>= 1 ether', '>= 1 gwei', 10],
  ['variable', 'stakes[msg.sender] = 0', 'since[msg.sender] = 0', 20],
])('one changed %s makes its line new, and only that', (_, from, to, line) => {
  expect(countOf(staking.replace(from, to), { staking }).newRanges).toEqual([{ start: line, end: line }]);
});

test('a flattened file that does not compile is credited to each of its parts', () => {
  const { copies, newRanges } = countOf(`${staking}\n((( what {\n${lottery}`, { staking, lottery });
  expect(copies.map(({ path }) => path)).toEqual(['staking', 'lottery']);
  expect(newRanges).toEqual([{ start: 25, end: 25 }]);
});

test('declarations of the same shape are no copy', () => {
  const declarations = (word) =>
    Array.from({ length: 12 }, (_, at) => `function ${word}${at}() external view returns (uint256);`).join(
      '\n',
    );
  expect(countOf(declarations('price'), { other: declarations('vote') }).library).toBe(0);
});

test('works in other languages', () => {
  const python = (sum, item) =>
    `def mean(${item}s, floor):\n    ${sum} = 0\n    for ${item} in ${item}s:\n        if ${item} > floor and ${item} % 2 == 0:\n            ${sum} += ${item} * ${item}\n        else:\n            ${sum} -= ${item} - floor\n    while ${sum} > 100:\n        ${sum} = ${sum} // 3 + floor\n    return ${sum} / max(len(${item}s), 1)\n`;
  const copy = `${python('acc', 'row')}print("hello")\n`;
  expect(countOf(copy, { a: python('total', 'value') }, 'Python').newRanges).toEqual([
    { start: 11, end: 11 },
  ]);
});

test('a long repetitive file is compared whole', () => {
  const table = (rows) => `uint[] a = [\n${'1, 2, 3,\n'.repeat(rows)}4];`;
  expect(countOf(table(20_000), { table: table(50) }).new).toBeLessThan(3);
});
