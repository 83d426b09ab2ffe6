// npm run bench erc20 [-- WEIRD_ERC20_CHECKOUT] [--only libraries|weird|mutants|executor]
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { erc20Conformance } from '#functions/checks/erc20-conformance/index.ts';
import { Solver } from '#functions/engines/evm/symbolic/solver.ts';
import { compileBytecode } from '#functions/engines/solidity/compile/bytecode.ts';
import { compileSolidity } from '#functions/engines/solidity/compile/compile.ts';
import { tallyText } from '#shared/domain/proofs/proof.ts';
import { compare } from '#test/functions/engines/evm/symbolic/agreement.ts';
import { behaviourOf, mutantsOf } from './token-mutants.ts';

const { values, positionals } = parseArgs({ allowPositionals: true, options: { only: { type: 'string' } } });
const log = () => {};

function report(isMet: boolean, line: string) {
  console.log(`${isMet ? 'ok    ' : 'MISSED'} ${line}`);
  if (!isMet) process.exitCode = 1;
}

/** Compiles these files, and gives a function that checks one of their tokens, or all. */
async function compiled(files: Record<string, string>) {
  const root = mkdtempSync(join(tmpdir(), 'assay-bench-'));
  for (const [name, content] of Object.entries(files)) writeFileSync(join(root, name), content);
  const input = { root, files: Object.keys(files), env: {}, log, checkpoint: log };
  const compilation = await compileSolidity(input);
  const bytecode = await compileBytecode(compilation, root, log);
  rmSync(root, { recursive: true });
  const check = (CONTRACT?: string) =>
    erc20Conformance({
      ...input,
      env: { CONTRACT },
      compilation: async () => compilation,
      bytecode: async () => bytecode,
      deadline: Date.now() + 3_600_000,
    });
  return { ...compilation, ...bytecode, check };
}

const openZeppelin = (version: string, solc: string) => ({
  dependency: ['@openzeppelin/contracts', version],
  code: `pragma solidity ${solc}; import "@openzeppelin/contracts/token/ERC20/ERC20.sol";
    contract Token is ERC20 { constructor(uint256 supply) ${solc === '0.6.12' ? 'public' : ''} ERC20("Token", "TKN") { _mint(msg.sender, supply); } }`,
});

const LIBRARIES = [
  openZeppelin('3.4.2', '0.6.12'),
  openZeppelin('4.9.6', '0.8.17'),
  openZeppelin('5.4.0', '^0.8.20'),
  {
    dependency: ['solmate', '6.8.0'],
    code: `pragma solidity ^0.8.0; import "solmate/src/tokens/ERC20.sol";
      contract Token is ERC20 { constructor(uint256 supply) ERC20("Token", "TKN", 18) { _mint(msg.sender, supply); } }`,
  },
  {
    dependency: ['solady', '0.1.26'],
    code: `pragma solidity ^0.8.4; import "solady/src/tokens/ERC20.sol";
      contract Token is ERC20 {
        constructor(uint256 supply) { _mint(msg.sender, supply); }
        function name() public pure override returns (string memory) { return "Token"; }
        function symbol() public pure override returns (string memory) { return "TKN"; }
      }`,
  },
];

async function libraries() {
  for (const { dependency, code } of LIBRARIES) {
    const { check } = await compiled({
      'Token.sol': code,
      'package.json': JSON.stringify({ dependencies: Object.fromEntries([dependency]) }),
    });
    const [start, cpu] = [performance.now(), process.cpuUsage()];
    const { modelCheckerResults: results } = await check('Token');
    const [seconds, { user, system }] = [(performance.now() - start) / 1000, process.cpuUsage(cpu)];
    const count = (wanted: string) => results.filter(({ verdict }) => verdict === wanted).length;
    const isMet =
      count('invalid') === 0 &&
      count('valid') >= 0.95 * (results.length - count('inapplicable')) &&
      seconds <= 10;
    report(
      isMet,
      `${dependency.join(' ')}: ${tallyText(results)} in ${seconds.toFixed(1)} s (${((user + system) / 1e6).toFixed(1)} s of CPU)`,
    );
    for (const { property, verdict, reason } of results)
      if (verdict !== 'valid') console.log(`         ${property}: ${reason}`);
  }
}

/** The finding that each file must give. Those that are legal must give no breach. */
const WEIRD = {
  MissingReturns: 'breach-missing-return-value',
  ReturnsFalse: 'breach-false-on-success',
  RevertZero: 'breach-zero-transfer-refused',
  TransferFee: 'surprise-transfer-fee',
  NoRevert: 'surprise-false-instead-of-revert',
  Approval: 'surprise-approval-needs-reset',
  ApprovalToZeroAddress: 'surprise-zero-spender-refused',
  ApprovalWithZeroValue: 'surprise-zero-approval-refused',
  RevertToZero: 'surprise-zero-recipient-refused',
  Uint96: 'surprise-approval-capped',
  Pausable: 'surprise-valid-call-refused',
  BlockList: 'surprise-valid-call-refused',
  ERC20: undefined,
};

async function weird() {
  if (!positionals[0]) return console.log('For d-xo/weird-erc20, give the path of a checkout.');
  const folder = resolve(process.env.INIT_CWD ?? '.', positionals[0], 'src');
  const names = readdirSync(folder).filter((name) => name.replace('.sol', '') in WEIRD);
  const { artifacts, check } = await compiled(
    Object.fromEntries(names.map((name) => [name, readFileSync(join(folder, name), 'utf8')])),
  );
  for (const [name, wanted] of Object.entries(WEIRD)) {
    const token = artifacts.find(
      ({ file, selectors }) => file === `${name}.sol` && 'totalSupply()' in selectors,
    );
    const rules = (await check(token.name)).findings.map(({ rule }) => rule.replace('erc20-', ''));
    const isMisjudged = !wanted?.startsWith('breach') && rules.some((rule) => rule.startsWith('breach'));
    report(
      (wanted ? rules.includes(wanted) : rules.length === 0) && !isMisjudged,
      `${name}: ${rules.join(', ') || 'nothing'}`,
    );
  }
}

async function mutants() {
  const source = readFileSync(join(import.meta.dirname, '../fixtures/tokens/Modern.sol'), 'utf8');
  const original = await compiled({ 'Token.sol': source });
  const usual = behaviourOf(original.artifacts[0]);
  const all = mutantsOf(source, original.units[0].sources['Token.sol'].ast);
  const { artifacts, check } = await compiled(
    Object.fromEntries(
      all.map(({ code }, index) => [`M${index}.sol`, code.replace('contract Token', `contract M${index}`)]),
    ),
  );
  const distinct = artifacts.filter((artifact) => behaviourOf(artifact) !== usual);
  const { modelCheckerResults: results } = await check();
  let refuted = 0;
  for (const { name } of distinct) {
    const modelCheckerResults = results.filter(({ contract }) => contract === name);
    if (modelCheckerResults.some(({ verdict }) => verdict === 'invalid')) refuted++;
    else
      console.log(
        `         not refuted, ${all[Number(name.slice(1))].change} (${tallyText(modelCheckerResults)})`,
      );
  }
  report(
    refuted === distinct.length,
    `${artifacts.length} mutants, ${distinct.length} told from the original by concrete runs, ${refuted} of those refuted`,
  );
}

async function executor() {
  const solver = new Solver();
  const counts = { exact: 0, possible: 0, undecided: 0, ambiguous: 0, unsound: 0 };
  for (let seed = 1000; seed < 1150; seed++)
    for (const outcome of await compare(seed, solver)) counts[outcome]++;
  await solver.close();
  report(
    counts.unsound + counts.ambiguous === 0,
    `Runs of 150 random programs, against the EVM: ${JSON.stringify(counts)}`,
  );
}

for (const part of [libraries, weird, mutants, executor])
  if (part.name === (values.only ?? part.name)) await part();
