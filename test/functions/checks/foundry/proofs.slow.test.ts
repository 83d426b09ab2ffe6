import { spawnSync } from 'node:child_process';
import { describe, expect, it } from 'vitest';
import { autotest } from '#functions/checks/autotest/index.ts';
import { proofsOfConcept } from '#functions/checks/foundry/proofs.ts';
import { foundryProperties } from '#functions/checks/foundry/properties.ts';
import { foundryTests } from '#functions/checks/foundry/tests.ts';
import { modelChecker } from '#functions/checks/model-checker/index.ts';
import { lendCompilers, setUpForge } from '#functions/engines/evm/forge/install.ts';
import { compileBytecode } from '#functions/engines/solidity/compile/bytecode.ts';
import { compileSolidity } from '#functions/engines/solidity/compile/compile.ts';
import { fetchCompiler } from '#functions/engines/solidity/compile/solc.ts';
import { pocSkeleton } from '#shared/domain/pocs/skeleton.ts';
import { CheckOutput } from '#shared/domain/tasks/check-result.ts';
import { auditedVault, fixedVault, sweepProof } from '#test/support/foundry-project.ts';
import { folderOf } from '#test/support/source-folder.ts';

async function run(check, files, supplied) {
  const source = { root: folderOf(files), files: Object.keys(files), env: {}, log() {} };
  const compilation = () => compileSolidity(source);
  const bytecode = async () => compileBytecode(await compilation(), source.root, source.log);
  const input = {
    ...source,
    supplied,
    compilation,
    bytecode,
    deadline: Date.now() + 600_000,
    checkpoint() {},
  };
  return CheckOutput.parse(await check(input));
}

async function verdictsOn(files, ...proofs) {
  const supplied = proofs.map((code, index) => ({
    fid: String(index),
    title: '',
    digest: '',
    near: '',
    code,
  }));
  const { pocResults } = await run(proofsOfConcept, files, supplied);
  return pocResults.map(({ outcome, reason }) => [outcome, reason].join(' ').trim());
}

const proofWith = (members) =>
  `pragma solidity 0.8.17;\nimport "./Base.sol";\ncontract Proof is Base { ${members} }`;

describe.runIf(process.platform === 'linux')('on forge', () => {
  it('never takes a proof that could not try for a fix, nor an inherited test for a proof', async () => {
    const setUp = { kind: 'test', contract: 'Base', importPath: 'test/Base.sol', pragma: 'solidity 0.8.17' };
    expect(
      await verdictsOn(
        auditedVault,
        proofWith(''),
        proofWith('function test_a() public { vault.drain(); }'),
        proofWith('function setUp() public pure override { revert("No"); } function test_a() public {}'),
        proofWith('function test_a() public { vm.createSelectFork("mainnet"); }'),
        proofWith('function test_a() public {} function test_b() public pure { revert("Fixed"); }'),
        proofWith('function test_a() public pure { revert("Fixed"); }'),
        sweepProof.replace('./Base.sol', './Gone.sol'),
        pocSkeleton('A */ title\nof two lines', setUp),
      ),
    ).toEqual([
      expect.stringMatching(/^unknown It has no test/),
      expect.stringMatching(/^unknown It does not compile.*"drain".*test\/Finding1\.t\.sol:3/s),
      'unknown setUp() failed: No',
      expect.stringMatching(/^unknown It needs a chain/),
      'unknown Only 1 of its 2 tests passed. test_b(): Fixed',
      'not-reproduced Fixed',
      expect.stringMatching(/^unknown It does not compile.*imports "\.\/Gone\.sol"/),
      expect.stringMatching(/^unknown Set-up: write the exploit/),
    ]);
  });

  it('builds the bytecode that plain forge builds, so that a hard-coded hash of it holds', async () => {
    const pragma = 'pragma solidity 0.8.17;\r\n';
    const files = {
      'foundry.toml': '[profile.default]\nremappings = ["own/=src/"]\n',
      'remappings.txt': '@math/=lib/math/contracts/\n',
      'lib/math/contracts/Math.sol': `${pragma}contract Math {}`,
      'lib/unused/foundry.toml': '[profile.default]\nsrc = "code"\nremappings = ["deep/=lib/deep/x/"]\n',
      'lib/unused/code/Unused.sol': `${pragma}contract Unused {}`,
      'lib/unused/lib/deep/x/Deep.sol': `${pragma}contract Deep {}`,
      'src/Pair.sol': `${pragma}import "@math/Math.sol";\r\ncontract Pair is Math {}`,
    };
    const [home, log] = [folderOf(), () => {}];
    await lendCompilers(home, [await fetchCompiler('0.8.17', log)]);
    const options = { cwd: folderOf(files), env: { HOME: home }, encoding: 'utf8' };
    const { stdout } = spawnSync(
      await setUpForge(log),
      ['inspect', '--offline', 'Pair', 'bytecode'],
      options,
    );
    const suite = (path) => ({
      ...files,
      'test/Pair.t.sol': `${pragma}import "${path}";
        contract PairTest {
          function test_hash() public pure {
            require(keccak256(type(Pair).creationCode) == keccak256(hex"${stdout.trim().slice(2)}"), "Other code");
          }
        }`,
    });
    expect((await run(foundryTests, suite('own/Pair.sol'))).tests).toMatchObject([{ status: 'passed' }]);
    // Forge alone can't find this spelling, so the imports are rewritten.
    expect((await run(foundryTests, suite('own/pair.sol'))).tests).toMatchObject([{ reason: 'Other code' }]);
  });

  it("runs the prover's counterexample as a proof, which sees the fix", async () => {
    const counter = (guard) => ({
      'src/Counter.sol': `pragma solidity 0.8.17;
        contract Counter { uint8 n; function add(uint8 by) public { ${guard} n += by; assert(n != 7); } }`,
    });
    const { findings } = await run(modelChecker, counter(''));
    expect(await verdictsOn(counter(''), findings[0].poc)).toEqual(['reproduced']);
    expect(await verdictsOn(counter('require(n + by != 7);'), findings[0].poc)).toEqual([
      'not-reproduced These calls no longer show the flaw',
    ]);
  });

  it("runs the counterexample of an auditor's expression as a proof, which sees a fix in a writer or a getter", async () => {
    const jar = (guard, share) => ({
      'src/Jar.sol': `pragma solidity 0.8.17;
        contract Jar {
          uint private level;
          function fill(uint8 by) public { ${guard} level += by; }
          function owed() public view returns (uint) { return level * ${share}; }
        }`,
    });
    const own = [{ rid: 'own', contract: 'Jar', expression: 'owed() <= level' }];
    const [{ poc }] = (await run(autotest, jar('', 2), { own, invalid: [] })).findings;
    const gone = ['not-reproduced These calls no longer show the flaw'];
    expect(await verdictsOn(jar('', 2), poc)).toEqual(['reproduced']);
    expect(await verdictsOn(jar('require(by == 0);', 2), poc)).toEqual(gone);
    expect(await verdictsOn(jar('', 1), poc)).toEqual(gone);
  });

  it('calls a property of the system not tested while its writer always reverts', async () => {
    const guard = fixedVault['src/Guard.sol'].replace('msg.sender == owner', 'owner == address(0)');
    const own = ['vault.total() >= 5 ether', 'vault.owner() != address(0)'].map((expression, index) => ({
      rid: `own${index}`,
      contract: 'Base',
      setUp: 'test/Base.sol',
      expression,
    }));
    const files = {
      ...fixedVault,
      'src/Guard.sol': `${guard}import "@openzeppelin/contracts/utils/Context.sol";`,
    };
    const { autotestRequests, warnings } = await run(foundryProperties, files, { own, invalid: [] });
    expect(warnings).toMatchObject([{ reason: expect.stringContaining('from npm stands in') }]);
    expect(autotestRequests).toMatchObject([
      { outcome: 'untested', reason: 'Always reverted: Vault.close.' },
      { outcome: 'held' },
    ]);
  });

  it("tests properties on the client's set-up and deploy script, and proves a broken one", async () => {
    const script = `pragma solidity 0.8.17;
      import "../src/Vault.sol";
      contract Deploy { function setUp() public {} function run() external returns (Vault vault) { vault = new Vault(); } }`;
    const [base, deploy] = [
      { contract: 'Base', setUp: 'test/Base.sol' },
      { contract: 'Deploy', setUp: 'script/Deploy.s.sol' },
    ];
    const own = [
      { rid: 'solvent', ...base, expression: 'address(vault).balance >= vault.total()' },
      { rid: 'owned', ...deploy, expression: 'vault.owner() != address(0)' },
      { rid: 'misspelt', ...base, expression: 'vaultt.total() > 0' },
    ];
    const files = { ...auditedVault, 'script/Deploy.s.sol': script };
    const { autotestRequests, findings } = await run(foundryProperties, files, { own, invalid: [] });

    expect(autotestRequests).toMatchObject([
      {
        outcome: 'broken',
        counterexamples: [{ replayed: true, steps: [{ action: expect.stringMatching(/^Vault\.sweep/) }] }],
      },
      {
        outcome: 'held',
        calls: ['close', 'deposit', 'sweep'].map((name) => ({ function: `Vault.${name}` })),
      },
      { outcome: 'untested', reason: expect.stringContaining('Undeclared identifier') },
    ]);
    expect(autotestRequests[1].calls.every(({ succeeded }) => succeeded > 0)).toBe(true);
    expect(findings).toMatchObject([{ locations: [{ file: 'src/Vault.sol', start: { line: 11 } }] }]);
    expect(await verdictsOn(fixedVault, findings[0].poc)).toEqual(['not-reproduced The property holds']);
  });
});
