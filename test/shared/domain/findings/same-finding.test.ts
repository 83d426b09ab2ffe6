import { describe, expect, it, test } from 'vitest';
import { duplicatesAmong, pairHits, sameFlawAmong } from '#shared/domain/findings/same-finding.ts';

const reentrancy = (toolId, ...lines) => ({
  origin: { toolId },
  swc: ['SWC-107'],
  locations: lines.map((line) => ({ file: 'Farm.sol', start: { line }, end: { line } })),
});

test.each([
  ['starts at the same call', [43, 44], true],
  ['starts at an earlier call, and covers the rest', [35, 43, 22, 44, 46], true],
  ['shares only a later line', [35, 46], false],
])('a reentrancy that %s, at %j, is the known one: %s', (_, lines, isSame) => {
  const known = reentrancy('solidity-rs', 43, 44, 46);
  const find = sameFlawAmong([known]);
  expect(find(reentrancy('slither', ...lines))).toBe(isSame ? known : undefined);
  expect(find(reentrancy('solidity-rs', ...lines))).toBeUndefined();
});

const at = (start, end, file = 'Vault.sol') => [{ file, start: { line: start }, end: { line: end } }];

const first = { origin: { toolId: 'slither' }, swc: ['SWC-107'], locations: at(10, 20) };
const second = { origin: { toolId: 'mythril' }, swc: ['SWC-107', 'SWC-113'], locations: at(20, 25) };

describe('likely duplicates', () => {
  it('are findings of two checks with the same first class on overlapping lines', () => {
    expect([first, second].map(duplicatesAmong([first, second]))).toEqual([[second], [first]]);
  });

  it.each([
    ['the same check', { origin: first.origin }],
    ['a person', { origin: { type: 'manual' } }],
    ['another first class', { swc: ['SWC-113', 'SWC-107'] }],
    ['no class', { swc: undefined }],
    ['the next line', { locations: at(21, 25) }],
    ['another file', { locations: at(10, 20, 'Pool.sol') }],
    ['a dismissal', { triage: { status: 'invalid' } }],
  ])('exclude a finding of %s', (_name, difference) => {
    const pair = [first, { ...second, ...difference }];
    expect(pair.map(duplicatesAmong(pair))).toEqual([[], []]);
  });
});

test('a known finding stands for the closest of the hits on its lines, and for no other', () => {
  const [known, inside, exact] = [at(10, 20), at(12, 12), at(10, 20)].map((locations) => ({
    rule: 'r',
    locations,
  }));
  const pairs = pairHits([known], [inside, exact, { ...exact, rule: 'other' }]);
  expect([...pairs]).toEqual([[exact, known]]);
});
