import { spawnSync } from 'node:child_process';
import { chmodSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { autotest } from '#functions/checks/autotest/index.ts';
import { safemoon } from '#functions/checks/safemoon/index.ts';
import { fetchCompiler } from '#functions/engines/solidity/compile/solc.ts';
import { fetchPackage } from '#functions/engines/toolchain/npm.ts';
import { inputOf } from '#test/support/bytecode.ts';
import {
  ERC20,
  fixture,
  honeypot,
  renamed,
  seeded,
  staleShares,
  UNISWAP,
} from '#test/support/seeded-faults.ts';
import { folderOf } from '#test/support/source-folder.ts';

const brief = { N_EXECUTIONS: '2' };
const log = () => {};

test.each([
  ['shares that are not rebased', renamed(staleShares, [...ERC20, ...UNISWAP]), ['third-party-balance']],
  ['a trap for buyers', honeypot, ['holders-can-sell']],
  [
    'a mint that the supply misses, with no ERC-20 name left',
    renamed(seeded('Token', 'totalSupply += amount;')),
    ['supply-conserved'],
  ],
  ['shares that are rebased', fixture('Reflection'), []],
])('fuzzes a token with %s', async (_, source, rules) => {
  const { findings } = await safemoon(await inputOf({ 'Token.sol': source }, brief));
  expect(findings.map(({ rule }) => rule)).toEqual(rules);
});

test('says so, and asks for no bytecode, when there is nothing to test', async () => {
  const input = {
    ...(await inputOf({
      'A.sol': 'pragma solidity 0.8.17; contract A { uint n; function f() external { n++; } }',
    })),
    bytecode: undefined,
  };
  for (const check of [safemoon, autotest])
    expect(await check(input)).toMatchObject({
      findings: [],
      warnings: [{ reason: expect.stringMatching(/^Nothing was/) }],
    });
});

/** Runs Foundry on npm's compiler, and gives each test file's failure, or null. */
async function forge(files) {
  const name = `@foundry-rs/forge-${process.platform}-${process.arch === 'x64' ? 'amd64' : process.arch}`;
  const program = join(
    (await fetchPackage({ name, wanted: '1.7.1', keep: /\/bin\/forge$/, log })).folder,
    'bin/forge',
  );
  const root = folderOf({
    ...files,
    solc: `#!${process.execPath}
      if (process.argv.includes('--version')) console.log('solc\\nVersion: 0.8.17+commit.8df45f5f.Linux.g++');
      else console.log(require(${JSON.stringify(join(process.cwd(), 'node_modules/solc/wrapper.js'))})(require(${JSON.stringify((await fetchCompiler('0.8.17', log)).path)})).compile(require('fs').readFileSync(0, 'utf8')));`,
    'foundry.toml': '[profile.default]\nsolc = "./solc"\noffline = true\n',
  });
  for (const file of [program, join(root, 'solc')]) chmodSync(file, 0o755);
  const { stdout, stderr } = spawnSync(program, ['test', '--json'], {
    cwd: root,
    encoding: 'utf8',
    env: { HOME: root },
  });
  expect(stdout, stderr).toMatch(/^\{/);
  return Object.values(JSON.parse(stdout)).map(({ test_results }) => Object.values(test_results)[0].reason);
}

test('a downloaded Foundry test passes on the flaw, and fails once it is fixed', async () => {
  const flawed = {
    'src/Reflection.sol': staleShares,
    'src/Staking.sol': seeded('Staking', 'totalStaked -= amount;'),
  };
  const input = await inputOf(flawed, brief);
  const outputs = [
    await safemoon(input),
    await autotest({ ...input, env: { ...brief, CONTRACT: 'Staking' } }),
  ];
  const tests = Object.fromEntries(
    outputs.map(({ autotestRequests }, index) => [
      `test/${index}.t.sol`,
      autotestRequests.flatMap(({ counterexamples }) => counterexamples)[0].foundryTest,
    ]),
  );
  expect(await forge({ ...flawed, ...tests })).toEqual([null, null]);
  expect(
    await forge({
      'src/Reflection.sol': fixture('Reflection'),
      'src/Staking.sol': fixture('Staking'),
      ...tests,
    }),
  ).toEqual(Array(2).fill('These calls no longer show the flaw'));
});
