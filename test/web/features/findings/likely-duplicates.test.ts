import { describe, expect, it } from 'vitest';
import { duplicatesAmong } from '#web/features/findings/likely-duplicates.ts';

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
