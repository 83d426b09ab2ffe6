import { expect, test } from 'vitest';
import { safemoon } from '#functions/checks/safemoon/index.ts';
import { inputOf } from '#test/support/bytecode.ts';
import { seeded } from '#test/support/seeded-faults.ts';

test('fuzzing a token finds a mint that its supply misses', async () => {
  const source = seeded('Token', 'totalSupply += amount;');
  const { findings } = await safemoon(await inputOf({ 'Token.sol': source }, { N_EXECUTIONS: '1' }));
  expect(findings.map(({ rule }) => rule)).toEqual(['supply-conserved']);
});
