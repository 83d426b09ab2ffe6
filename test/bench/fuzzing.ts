// npm run bench fuzzing [-- SAFEMOON_CHECKOUT [PERA_CHECKOUT]]
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { autotest } from '#functions/checks/autotest/index.ts';
import { safemoon } from '#functions/checks/safemoon/index.ts';
import { compileBytecode } from '#functions/engines/solidity/compile/bytecode.ts';
import { compileSolidity } from '#functions/engines/solidity/compile/compile.ts';
import { countOf } from '#shared/domain/common/format.ts';
import {
  ERC20,
  faults,
  fixture,
  originals,
  renamed,
  staleShares,
  UNISWAP,
} from '#test/support/seeded-faults.ts';

const [safemoonCheckout, peraCheckout] = process.argv.slice(2);
const log = () => {};

function report(isMet: boolean, line: string) {
  console.log(`${isMet ? 'ok    ' : 'MISSED'} ${line}`);
  if (!isMet) process.exitCode = 1;
}

/** Runs a check with its usual parameters. The time is this process's, so it leaves the compiler out. */
async function run(check, files: Record<string, string>) {
  const root = mkdtempSync(join(tmpdir(), 'assay-bench-'));
  for (const [name, content] of Object.entries(files)) writeFileSync(join(root, name), content);
  const input = { root, files: Object.keys(files), env: {}, log, checkpoint: log };
  const compilation = await compileSolidity(input);
  const bytecode = await compileBytecode(compilation, root, log);
  rmSync(root, { recursive: true });
  const start = process.cpuUsage();
  const { findings } = await check({
    ...input,
    compilation: async () => compilation,
    bytecode: async () => bytecode,
    deadline: Date.now() + 3_600_000,
  });
  return { findings, seconds: Math.round(process.cpuUsage(start).user / 1e6) };
}

const tokens: [name: string, source: string, isFlawed: boolean][] = [
  ['Shares that are not rebased', renamed(staleShares, [...ERC20, ...UNISWAP]), true],
  ['Shares that are rebased', fixture('Reflection'), false],
  [
    "OpenZeppelin's token",
    `pragma solidity 0.8.17; import "@openzeppelin/contracts/token/ERC20/presets/ERC20PresetMinterPauser.sol";
    contract Coin is ERC20PresetMinterPauser("Coin", "COIN") {}`,
    false,
  ],
];
if (safemoonCheckout) {
  const source = readFileSync(join(safemoonCheckout, 'Safemoon.sol'), 'utf8');
  // What Solidity defines and what Uniswap is called by keep their names.
  const builtIn = 'now data call assembly let add mload extcodehash gas payable SPDX'.split(' ');
  const router = ['addLiquidityETH', 'swapExactTokensForETHSupportingFeeOnTransferTokens'];
  tokens.push(
    ['SafeMoon', source, true],
    ['SafeMoon, renamed', renamed(source, [...ERC20, ...UNISWAP, ...router, ...builtIn]), true],
  );
}
if (peraCheckout)
  tokens.push(['PERA', readFileSync(join(peraCheckout, 'contracts/PERASmartContract.sol'), 'utf8'), false]);

for (const [name, source, isFlawed] of tokens) {
  const { findings, seconds } = await run(safemoon, { 'Token.sol': source });
  const isMet = isFlawed
    ? findings.some(({ rule }) => rule === 'third-party-balance') && seconds <= 60
    : findings.length === 0;
  report(
    isMet,
    `${name}: ${findings.map(({ title }) => title).join('; ') || 'no findings'}, in ${seconds} s`,
  );
}

const { findings, seconds } = await run(
  autotest,
  Object.fromEntries([...originals, ...faults].map(({ file, source }) => [file, source])),
);
const isRaised = ({ file }) => findings.some(({ locations }) => locations[0].file === file);
const missed = faults.filter((fault) => !isRaised(fault));
report(
  missed.length <= faults.length / 5,
  `autotest catches ${faults.length - missed.length} of ${faults.length} seeded faults, in ${seconds} s`,
);
for (const { name, fault } of missed) console.log(`       Not caught in ${name}: ${fault}`);
const accused = originals.filter(isRaised);
report(
  accused.length === 0,
  `autotest raises findings on ${accused.length} of ${countOf(originals.length, 'original')}`,
);
