import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { readCode } from '#functions/engines/similarity/functions.ts';
import { gramsOf, winnow } from '#functions/engines/similarity/grams.ts';
import { likeness, NEAR } from '#functions/engines/similarity/minhash.ts';
import { anonymous, tokenise } from '#functions/engines/similarity/tokens.ts';
import { countLines } from '#functions/engines/sources/line-count.ts';
import { forkOf } from '#test/support/forks.ts';
import { fixedStaking, lottery, staking } from '#test/support/similar-code.ts';

const codesOf = (text, language = 'Solidity') => [...tokenise(text, language).codes];
const shapeOf = (text, language = 'Solidity') => [...anonymous(tokenise(text, language).codes)];

test("ignores comments, layout and a formatter's choices", () => {
  expect(codesOf("uint a=1_000; // one\r\nf('x', 0xAB);")).toEqual(
    codesOf('uint256 a = 1000;\n/* two */ f(\n"x",\n0xab,\n);'),
  );
});

test('renaming keeps the shape, and using another variable, number or operator does not', () => {
  expect(shapeOf(forkOf(staking))).toEqual(shapeOf(staking));
  for (const other of ['a = b + b;', 'a = a - b;', 'a = a + 1;'])
    expect(shapeOf(other)).not.toEqual(shapeOf('a = a + b;'));
  expect(shapeOf('msg.sender')).not.toEqual(shapeOf('msg.value'));
});

test('data has no names to rename', () => {
  expect(shapeOf('{"a": "b"}', 'JSON')).not.toEqual(shapeOf('{"c": "d"}', 'JSON'));
});

test('any text has tokens on as many lines as it has code, and its functions lie within it', () => {
  const piece = fc.constantFrom(
    ...'function f|fn g|def h|contract C|(|)|{|}|;|"|\'|"""|//|/*|*/|#|\n|\r\n|\r|  |x|1|é|`'.split('|'),
  );
  const language = fc.constantFrom('Solidity', 'Rust', 'Python', 'JavaScript', 'Go', undefined);
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 120, size: 'max' }), language, (pieces, language) => {
      const text = pieces.join(' ');
      const { tokens, functions } = readCode(text, language);
      expect(new Set(tokens.lines).size).toBe(countLines(text, language).code);
      for (const { start, end } of functions) expect(start <= end && end <= tokens.lines.at(-1)).toBe(true);
    }),
    { seed: 7, numRuns: 300 },
  );
});

test('winnowing chooses a fingerprint in every window', () => {
  const grams = gramsOf(tokenise(staking, 'Solidity').codes, 12);
  const chosen = winnow(grams, 6);
  for (let start = 0; start + 6 <= grams.length; start++)
    expect(chosen.some((at) => at >= start && at < start + 6)).toBe(true);
  expect(chosen.length).toBeLessThan(grams.length / 2);
});

describe('finds the functions of', () => {
  const sum = 'total = total + first * second - third';
  test.each([
    [
      'Solidity',
      `contract A {\n function pay(uint a) public {\n ${sum};\n }\n function later() external;\n}`,
      'A.pay',
    ],
    ['Solidity', `contract A {\n function pay(uint a public {\n ${sum}\n }\n`, 'A.pay'],
    ['Rust', `impl A {\n pub fn pay(&self, a: u64) -> Result<()> {\n ${sum};\n }\n}`, 'pay'],
    ['Go', `package a\nfunc (k Keeper) pay(a int) error {\n ${sum}\n}`, 'pay'],
    ['Java', `class A {\n void pay(int a) {\n if (a) { ${sum}; }\n }\n}`, 'pay'],
    ['Vyper', `@external\ndef pay(a: uint256):\n    ${sum}\n    return a\nx: uint256`, 'pay'],
  ])('%s', (language, text, name) => {
    expect(readCode(text, language).functions).toMatchObject([{ name, start: 2, end: 4 }]);
  });
});

test('a fork is the same function, a fix is nearly the same, and another is not', () => {
  const last = (text) => readCode(text, 'Solidity').functions.at(-1);
  expect(likeness(last(staking), last(forkOf(staking)))).toBe(1);
  expect(likeness(last(staking), last(fixedStaking))).toBeGreaterThan(NEAR);
  expect(likeness(last(staking), last(fixedStaking))).toBeLessThan(1);
  expect(likeness(last(staking), last(lottery))).toBeLessThan(0.3);
});
