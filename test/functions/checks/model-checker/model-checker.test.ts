import { expect, test } from 'vitest';
import { modelChecker } from '#functions/checks/model-checker/index.ts';
import { inputOf } from '#test/support/bytecode.ts';

test('one assert is proved, and another is refuted by a call that fails on the EVM', async () => {
  const source = `pragma solidity 0.8.17;
    contract Sums {
      function halved(uint8 x) external pure { assert(x / 2 <= x); }
      function guessed(uint8 x) external pure { assert(x != 7); }
    }`;
  const input = await inputOf({ 'Sums.sol': source }, { CONTRACT_TIME_LIMIT: '250' });
  const { modelCheckerResults } = await modelChecker({
    ...input,
    deadline: Date.now() + 280_000,
    checkpoint() {},
  });
  expect(modelCheckerResults).toMatchObject([
    { function: 'halved', verdict: 'valid' },
    { function: 'guessed', verdict: 'invalid', counterexample: { replayed: true } },
  ]);
});
