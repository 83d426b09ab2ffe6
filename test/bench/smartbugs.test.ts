import { expect, it } from 'vitest';
import { score } from './smartbugs.ts';

const file = { path: 'bank.sol', vulnerabilities: [{ category: 'reentrancy', lines: [20] }] };
const finding = (swc, from, to) => ({ swc, locations: [{ start: { line: from }, end: { line: to } }] });

it.each([
  ['ten lines around the label', finding(['SWC-107'], 11, 20), true, [true]],
  ['eleven lines', finding(['SWC-107'], 10, 20), false, [false]],
  ['another line', finding(['SWC-107'], 21, 21), false, [false]],
  ['the class as a second SWC', finding(['SWC-104', 'SWC-107'], 20, 20), false, []],
])('scores a finding with %s', (_, raised, isFound, onLabel) => {
  const { labels, findings } = score(file, [raised]);
  expect(labels.map((label) => label.isFound)).toEqual([isFound]);
  expect(findings.map(({ isOnLabel }) => isOnLabel)).toEqual(onLabel);
});
