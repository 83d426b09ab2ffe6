import { expect, test } from 'vitest';
import { modelChecker } from '#functions/checks/model-checker/index.ts';
import { CheckOutput } from '#shared/domain/tasks/check-result.ts';
import { inputOf } from '#test/support/bytecode.ts';

async function checked(source: string, seconds = 800) {
  const input = await inputOf({ 'Code.sol': source }, { CONTRACT_TIME_LIMIT: String(seconds) });
  return CheckOutput.parse(await modelChecker({ ...input, deadline: Date.now() + 850_000, checkpoint() {} }));
}

const gate = `pragma solidity 0.8.17;
  contract Gate {
    uint256 stage;
    function advance(uint256 key) external { if (stage < 2 && key == 7 * (stage + 6)) stage++; }
    function bounded() external view { assert(stage <= 2); }
    function shut() external view { assert(stage != 2); }
    function hashed(uint256 x) external pure { assert(uint256(keccak256(abi.encode(x))) != 5); }
    function unused() internal pure { assert(false); }
  }`;

test('asserts are proved, or refuted by a trace that fails on the EVM', async () => {
  const { modelCheckerResults: results, findings } = await checked(gate);
  expect(results.map((result) => [result.function, result.verdict])).toEqual([
    ['bounded', 'valid'],
    ['shut', 'invalid'],
    // solc reports a violation, as it knows nothing of the hash.
    ['hashed', 'inconclusive'],
    ['unused', 'inapplicable'],
  ]);
  const { steps, replayed, foundryTest } = results[1].counterexample;
  expect(steps.map(({ action }) => action)).toEqual(['new Gate()', 'advance(42)', 'advance(49)', 'shut()']);
  expect(replayed).toBe(true);
  expect(foundryTest).toContain('Panic(uint256)');
  expect(findings).toMatchObject([
    { swc: ['SWC-110'], confidence: 'certain', locations: [{ start: { line: 6 } }] },
  ]);
});

test('a violation that could not be replayed is inconclusive, with its trace and a finding that says so', async () => {
  const { modelCheckerResults, findings } = await checked(`pragma solidity ^0.8.0;
    interface Hook { function run() external; }
    contract Counter {
      uint count;
      function bump() external { count++; }
      function visit(Hook hook) external { uint seen = count; hook.run(); assert(seen == count); }
    }`);
  expect(modelCheckerResults).toMatchObject([
    { verdict: 'inconclusive', counterexample: { replayed: false } },
  ]);
  expect(findings).toMatchObject([{ title: 'An assert in visit may fail', confidence: 'medium' }]);
});

test('solc is killed at the time limit, and nothing is then valid', async () => {
  const { modelCheckerResults: results } = await checked(gate, 0.01);
  expect(results.map(({ verdict, reason }) => `${verdict}: ${reason}`)).toEqual(
    Array(4).fill('inconclusive: The time limit came first.'),
  );
});

test('code before 0.8 fails the check, with the reason', async () => {
  await expect(
    checked('pragma solidity 0.4.26; contract Old { function f(uint x) public { assert(x > 0); } }'),
  ).rejects.toThrow('The SMTChecker needs Solidity 0.8');
});
