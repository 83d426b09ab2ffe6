import { execFileSync } from 'node:child_process';
import { afterEach, beforeAll, expect, it, vi } from 'vitest';
import { slither } from '#functions/checks/slither/index.ts';
import { setUpSlither } from '#functions/engines/slither/install.ts';
import { rules } from '#functions/engines/slither/rules/index.ts';
import { CheckOutput } from '#shared/domain/tasks/check-result.ts';
import { compileFiles, folderOf, reentrantVault } from '#test/support/source-folder.ts';

const log = () => {};
const run = (compilation) =>
  slither({ files: [], compilation: async () => compilation, checkpoint() {}, log });
const linesOf = ({ locations }) =>
  locations.map(({ file, start, end }) => `${file}:${start.line}-${end.line}`);

let python;
beforeAll(async () => {
  python = await setUpSlither(log);
});
afterEach(() => vi.unstubAllEnvs());

it('has a rule for every detector, and for no other', () => {
  const detectors = JSON.parse(execFileSync(python, ['-I', '-m', 'slither', '--list-detectors-json']));
  expect(Object.keys(rules).sort()).toEqual(detectors.map(({ check }) => check).sort());
});

it('reports the statements at fault once, in the targets alone, whatever the client says to ignore', async () => {
  const output = await run(
    await compileFiles({
      'src/Vault.sol': reentrantVault.replace(
        'function withdraw() external {',
        '$& // é slither-disable-next-line all',
      ),
      'src/Heirs.sol': `pragma solidity 0.8.17;
        import "./Vault.sol"; import "vendored/Bomb.sol";
        contract First is Vault {}
        contract Second is Vault {
          // slither-disable-next-line suicidal
          function close() external {
            selfdestruct(payable(msg.sender));
          }
        }`,
      'lib/vendored/src/Bomb.sol':
        'contract Bomb { function go() external { selfdestruct(payable(msg.sender)); } }',
      'slither.config.json': '{"detectors_to_exclude": "reentrancy-eth"}',
    }),
  );
  const { findings } = CheckOutput.parse(output);
  const reentrancies = findings.filter(({ rule }) => rule === 'reentrancy-eth');
  expect(reentrancies.map(linesOf)).toEqual([['src/Vault.sol:7-7', 'src/Vault.sol:9-9']]);
  expect(reentrancies[0]).toMatchObject({ severity: 'major', confidence: 'medium', swc: ['SWC-107'] });
  expect(reentrancies[0].description).toMatch(/^`Vault.withdraw\(\)` makes an external call/);
  expect(reentrancies[0].description).toContain(
    'State written afterwards:\n\n```solidity\nbalances[msg.sender] = 0\n```',
  );
  expect(findings.filter(({ rule }) => rule === 'suicidal').map(linesOf)).toEqual([['src/Heirs.sol:6-6']]);
  expect(JSON.stringify(findings)).not.toMatch(/assay-|Bomb|\{(subject|others|scope)\}/);
});

it('keeps fingerprints when lines move, and identical statements apart', async () => {
  const code = `pragma solidity 0.8.17; contract Payer { function pay(address payable to) external {
    to.send(1);
    to.send(1);
  } }`;
  const fingerprintsOf = async (text) =>
    (await run(await compileFiles({ 'Payer.sol': text }))).findings
      .filter(({ rule }) => rule === 'unchecked-send')
      .map(({ fingerprint }) => fingerprint);
  const before = await fingerprintsOf(code);
  expect(new Set(before).size).toBe(2);
  expect(await fingerprintsOf(`// A new header\n\n${code}`)).toEqual(before);
});

it('finds a flaw in each of two contracts with one name', async () => {
  const code =
    'pragma solidity 0.8.17; contract Wallet { function close() external { selfdestruct(payable(msg.sender)); } }';
  const { findings } = await run(await compileFiles({ 'First.sol': code, 'Second.sol': code }));
  expect(findings.filter(({ rule }) => rule === 'suicidal').flatMap(linesOf)).toEqual([
    'First.sol:1-1',
    'Second.sol:1-1',
  ]);
});

it('names a file that Slither gives up on and analyses the rest, or fails if there is no other', async () => {
  const { units } = await compileFiles({
    'Odd.sol': 'pragma solidity 0.8.17; contract Odd {}',
    'Vault.sol': reentrantVault,
  });
  units[0].sources['Odd.sol'].ast.nodes[1].nodeType = 'FutureDefinition';
  const { findings, warnings } = await run({ units });
  expect(findings.map(({ rule }) => rule)).toContain('reentrancy-eth');
  expect(warnings).toEqual([
    { file: 'Odd.sol', gap: 'whole', reason: expect.stringMatching(/Slither stopped: .*FutureDefinition/) },
  ]);
  await expect(run({ units: [{ ...units[0], targets: ['Odd.sol'] }] })).rejects.toThrow(
    'Slither could analyse no file',
  );
});

it('gets Slither past the constructs of 0.4 that stop it', async () => {
  const old = `pragma solidity 0.4.26;
    contract Old {
      uint[2**64] owed;
      function pay() public { (bool sent, ) = msg.sender.call.value(owed[0])(""); require(sent); owed[0] = 0; }
    }`;
  const { findings } = await run(await compileFiles({ 'Old.sol': old }));
  expect(findings.map(({ rule }) => rule)).toContain('reentrancy-eth');
});

it('says how to install Python when there is none', async () => {
  vi.stubEnv('ASSAY_CACHE', folderOf());
  vi.stubEnv('PATH', folderOf());
  vi.stubEnv('ASSAY_PYTHON', undefined);
  await expect(run({ units: [] })).rejects.toThrow(
    /Slither needs Python, and none was found. Install Python 3.10/,
  );
});
