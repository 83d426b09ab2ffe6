import { expect, test } from 'vitest';
import { highlight, highlightDiff } from '#functions/engines/reports/content/highlight.ts';
import { textOf } from '#shared/domain/reports/document/blocks.ts';
import { syntaxColors } from '#shared/domain/reports/document/theme.ts';

test.each([
  ['sol', 'modifier onlyOwner() { _; }', 'modifier', 'keyword'],
  ['vy', 'total: public(uint256)', 'uint256', 'type'],
  ['rs', 'impl Vault {}', 'impl', 'keyword'],
  ['go', 'defer close(done)', 'defer', 'keyword'],
  ['py', 'raise Error()', 'raise', 'keyword'],
  ['C++', 'template <class T>', 'template', 'keyword'],
  ['js', 'await pay(1)', 'await', 'keyword'],
  ['ts', 'let id: string', 'string', 'type'],
  ['json', '{"a": true}', 'true', 'literal'],
])('colours %s and keeps its text', (language, line, text, role) => {
  const [{ tokens }] = highlight([line], language);
  expect(tokens).toContainEqual({ text, color: syntaxColors[role] });
  expect(textOf(tokens)).toBe(line);
});

test.each(['cobol', 'constructor', 'extend', ''])('leaves the unknown language "%s" plain', (language) => {
  expect(highlight(['return 1'], language)).toEqual([{ tokens: [{ text: 'return 1' }] }]);
});

test("marks a diff's changes but not its header", () => {
  const lines = highlightDiff(['--- a/A.sol', '+++ b/A.sol', '-  i++;', '+  ++i;', '   }'], 'sol');
  expect(lines.map(({ mark }) => mark)).toEqual([undefined, undefined, 'removed', 'added', undefined]);
});
