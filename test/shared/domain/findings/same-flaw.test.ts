import { expect, test } from 'vitest';
import { sameFlawAmong } from '#shared/domain/findings/same-flaw.ts';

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
