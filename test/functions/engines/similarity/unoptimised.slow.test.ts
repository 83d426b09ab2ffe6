import { expect, test } from 'vitest';
import { isOptimised, unoptimised } from '#functions/engines/similarity/compiled/unoptimised.ts';
import { inputOf } from '#test/support/bytecode.ts';
import { staking } from '#test/support/similar-code.ts';

test("one contract's deep stack leaves the others unoptimised", async () => {
  const names = Array.from({ length: 18 }, (_, at) => `a${at}`);
  const locals = names.map((name, at) => `uint ${name} = s[${at}];`).join(' ');
  const deep = `pragma solidity 0.8.17; contract Deep { uint[18] s; function f() external view returns (uint) { ${locals} return ${names.join(' ^ ')}; } }`;
  const input = await inputOf({ 'Deep.sol': deep, 'Staking.sol': staking });
  const optimisedIn = ({ artifacts }) => artifacts.filter(isOptimised).map(({ name }) => name);

  expect(optimisedIn(await input.bytecode())).toEqual(['Deep', 'Staking']);
  expect(optimisedIn(await unoptimised(await input.compilation(), await input.bytecode(), () => {}))).toEqual(
    ['Deep'],
  );
});
