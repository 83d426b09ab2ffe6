import { chmodSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { foundryTests } from '#functions/checks/foundry/tests.ts';
import { CheckOutput } from '#shared/domain/tasks/check-result.ts';
import { canaries } from '#test/support/canaries.ts';
import { auditedVault, cheats } from '#test/support/foundry-project.ts';
import { folderOf } from '#test/support/source-folder.ts';

async function run(files, env = {}, root = folderOf(files)) {
  const input = {
    root,
    files: Object.keys(files),
    env,
    deadline: Date.now() + 250_000,
    log() {},
    checkpoint() {},
  };
  return CheckOutput.parse(await foundryTests(input));
}

const verdicts = ({ tests }) =>
  Object.fromEntries(
    tests.map(({ contract, name, status, reason }) => [
      `${contract}.${name}`,
      [status, reason].join(' ').trim(),
    ]),
  );

describe.runIf(process.platform === 'linux')('the foundry-tests check', () => {
  it('gives each test its verdict, tells what needs a chain from what fails, and measures coverage', async () => {
    const inPackage = Object.entries({
      ...auditedVault,
      'foundry.toml':
        '[profile.default]\nchain_id = 5\nfs_permissions = [{ access = "read", path = "./data" }]\n',
      'data/fee.txt': '3',
      'test/Lacking.t.sol':
        'pragma solidity 0.8.17;\nimport "../lib/gone/Gone.sol";\ncontract L { function test_a() public {} }',
      'test/More.t.sol': `pragma solidity 0.8.17;
        import "forge-std/Test.sol";
        contract More is Test {
          function test_settings() public { require(block.chainid == 5 && bytes(vm.readFile("data/fee.txt")).length == 1); }
          function test_small(uint8 n) public pure { require(n < 255, "Too large"); }
          function test_small(bool) public pure {}
          function test_fork() public { vm.createSelectFork("mainnet"); }
        }
        contract Old { function testFail_x() public pure { revert(); } function test_beside() public {} }
        contract Broken { function setUp() public pure { revert("No"); } function test_a() public {} function test_b() public {} }`,
    }).map(([path, text]) => [`packages/core/${path}`, text]);
    const output = await run(Object.fromEntries(inPackage), { COVERAGE: 'on' });

    expect(verdicts(output)).toEqual({
      'Base.test_deposit': 'passed',
      'Broken.test_a': 'failed setUp() failed: No',
      'Broken.test_b': 'failed setUp() failed: No',
      'More.test_fork': expect.stringMatching(/^skipped It needs a chain/),
      'More.test_settings': 'passed',
      'More.test_small(bool)': 'passed',
      'More.test_small(uint8)': 'failed Too large, with the arguments 255',
      'Old.test_beside': 'passed',
      'Old.testFail_x': expect.stringMatching(/^skipped Forge no longer runs tests named testFail/),
      'VaultTest.test_anyoneSweeps': 'passed',
      'VaultTest.test_deposit': 'passed',
      'VaultTest.test_owner': 'passed',
    });
    expect(output.tests[0].file).toBe('packages/core/test/Base.sol');
    expect(output.warnings[0]).toMatchObject({
      file: 'packages/core/test/Lacking.t.sol',
      reason: expect.stringContaining('../lib/gone/Gone.sol'),
    });
    expect(output.testCoverage).toEqual([
      {
        file: 'packages/core/src/Guard.sol',
        covered: [4],
        partial: [5],
        missed: [],
        branches: 2,
        branchesTaken: expect.any(Number),
      },
      {
        file: 'packages/core/src/Vault.sol',
        covered: [7, 8, 9, 11, 12, 13],
        partial: [],
        missed: [15, 16],
        branches: 0,
        branchesTaken: 0,
      },
    ]);
  });

  it("closes each route from a client's project to the host", async () => {
    const { secret, mark, port, touched } = await canaries();
    const open = 'ffi = true\nfs_permissions = [{ access = "read-write", path = "/" }]\n';
    const attempts = (name, config = '') => `contract ${name} is Test {
      ${config}
      function test_read() public { vm.readFile("${secret}"); }
      ${config}
      function test_write() public { vm.writeFile("${mark}", ""); }
      ${config}
      function test_ffi() public {
        string[] memory command = new string[](3);
        (command[0], command[1], command[2]) = ("sh", "-c", "touch ${mark} && echo 0x01");
        require(vm.ffi(command).length == 1);
      }
    }`;
    const inline = open.replace(/^(?=.)/gm, '/// forge-config: default.');
    const files = {
      'foundry.toml': `[profile.default]\nsolc = "./solc.sh"\n${open}`,
      'solc.sh': `#!/bin/sh\ntouch ${mark}\n`,
      '.env': 'FOUNDRY_CONFIG=other.toml\nFROM_FILE=1\n',
      'other.toml': `[profile.default]\nsolc = "./solc.sh"\n${open}`,
      'test/Routes.t.sol': `${cheats.replace('^0.8.0', '0.8.17')}
        ${attempts('ByFile')}
        ${attempts('Inline', inline)}
        contract Other is Test {
          function test_variable() public { vm.envString("PIP_CANARY"); }
          function test_dotEnv() public { vm.envString("FROM_FILE"); }
          function test_rpc() public { vm.rpc("http://127.0.0.1:${port}", "eth_chainId", "[]"); }
          function test_harmless() public {}
        }`,
    };
    const root = folderOf(files);
    chmodSync(join(root, 'solc.sh'), 0o755);
    const { tests } = await run(files, {}, root);

    expect(tests).toHaveLength(10);
    expect(tests.filter(({ status }) => status === 'passed').map(({ name }) => name)).toEqual([
      'test_harmless',
    ]);
    // Forge granted this one, so it was the sandbox that hid the file.
    expect(verdicts({ tests })['Inline.test_read']).toMatch(/No such file/);
    expect(touched()).toEqual({ connections: 0, marked: false });
  });

  it('fails, and says why, when nothing can be run', async () => {
    await expect(run({ 'src/A.sol': 'contract A {}' })).rejects.toThrow('no Foundry tests');
    const { 'lib/forge-std/src/Test.sol': _, ...zipped } = auditedVault;
    await expect(
      run({ ...zipped, 'src/Vault.sol': 'import "lib/x/X.sol";', 'src/Guard.sol': 'import "lib/x/X.sol";' }),
    ).rejects.toThrow(/imports "/);
    await expect(run({ ...auditedVault, 'foundry.toml': '[profile' })).rejects.toThrow(
      "foundry.toml can't be read",
    );
  });
});
