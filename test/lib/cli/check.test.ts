import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { programArguments } from '#functions/programs.ts';
import { raised } from '#lib/cli/check-result.ts';
import { asSarif } from '#lib/cli/check-sarif.ts';
import { openPath } from '#lib/cli/check-source.ts';
import { asText } from '#lib/cli/check-text.ts';
import { findingFields } from '#shared/domain/findings/finding.ts';
import { zipOf } from '#test/support/archives.ts';
import { folderOf, reentrantVault } from '#test/support/source-folder.ts';

const check = (...args) =>
  new Promise((resolve) => {
    execFile(
      process.execPath,
      [...programArguments('assay'), 'check', ...args],
      { maxBuffer: 1e8 },
      (error, stdout, stderr) => resolve({ code: error?.code ?? 0, stdout, stderr }),
    );
  });

describe('assay check', () => {
  it('checks one file, whose imports resolve, and exits with 0 whatever it finds', async () => {
    const root = folderOf({
      'core/Vault.sol': `${reentrantVault}import "../base/Base.sol";`,
      'core/Other.sol': reentrantVault,
      'base/Base.sol': 'contract Base {}',
    });
    const { code, stdout, stderr } = await check(
      'solidity-rs',
      join(root, 'core/Vault.sol'),
      '--format',
      'json',
    );
    expect(code, stderr).toBe(0);
    expect(stderr).toContain('[solidity-rs] Compiling 2 files with solc 0.8.17');
    const [{ status, findings }] = JSON.parse(stdout).results;
    expect(status).toBe('STOPPED');
    expect(new Set(findings.flatMap(({ locations }) => locations.map(({ file }) => file)))).toEqual(
      new Set(['Vault.sol']),
    );
    const reentrancy = findings.find(({ swc }) => swc[0] === 'SWC-107');
    expect(reentrancy).toMatchObject({
      ...findingFields.parse(reentrancy),
      status: 'pending',
      origin: { type: 'tool', toolId: 'solidity-rs' },
    });
  });

  it('checks an archive, prints all of a large result, and exits with 1 when a check fails', async () => {
    const files = Array.from({ length: 2000 }, (_, index) => [
      `repository/src/module-${index}.py`,
      'print(1)',
    ]);
    const archive = join(folderOf({ 'code.zip': zipOf(files) }), 'code.zip');
    const { code, stdout } = await check('slither,cloc', archive, '--format', 'json');
    const [slither, cloc] = JSON.parse(stdout).results;
    expect(slither).toEqual({
      checkId: 'slither',
      status: 'FAILED',
      error: 'There is no Solidity or Vyper file to analyse',
      findings: [],
      notAnalysed: [],
      coverage: { inScope: 0, notAnalysed: 0, inPart: 0 },
    });
    expect(cloc.cloc).toHaveLength(2000);
    expect(code).toBe(1);
  });

  it('lists, for each check, the files that it could not read', async () => {
    const root = folderOf({
      'Main.sol': reentrantVault.replace(/;(\s*\}\s*\}\s*)$/, '$1'),
      'Adrift.sol': 'pragma solidity 0.8.17; import "./Gone.sol"; contract Adrift {}',
      'Fine.sol': 'pragma solidity 0.8.17; contract Fine {}',
      'test/Side.sol': 'contract {',
    });
    const resultsOf = async (ids, path) =>
      JSON.parse((await check(ids, path, '--format', 'json')).stdout).results;
    const [analyzer, prover, cloc] = await resultsOf('solidity-rs,erc20-conformance,cloc', root);
    const main = { file: 'Main.sol', reason: expect.stringContaining("Expected ';'") };
    const adrift = { file: 'Adrift.sol', reason: expect.stringContaining('Gone.sol') };
    expect(analyzer).toMatchObject({ status: 'STOPPED', coverage: { inScope: 3 } });
    expect(analyzer.notAnalysed).toEqual([{ ...adrift, inPart: true }, main]);
    expect(prover.notAnalysed).toEqual([adrift, main]);
    expect(cloc.notAnalysed).toEqual([]);
    expect(asText([analyzer, prover, cloc]).split('\n').slice(-3)).toEqual([
      'solidity-rs: Incomplete: 1 of 3 files in scope not analysed, and 1 only in part. 0 findings',
      'erc20-conformance: Incomplete: 2 of 3 files in scope not analysed. 0 findings',
      'cloc: Done. Counted 4 files',
    ]);
    expect(await resultsOf('solidity-rs', join(root, 'Main.sol'))).toMatchObject([
      { status: 'FAILED', notAnalysed: [main] },
    ]);
  });

  it.each([
    [['mythril', '.'], 'There is no check named "mythril"'],
    [['cloc', 'no-such-folder'], 'There is no file or folder at no-such-folder'],
    [['cloc', '.', '--env', 'SOLC_VERSION'], 'NAME=VALUE'],
  ])('refuses %j', async (args, reason) => {
    expect(await check(...args)).toEqual({ code: 1, stdout: '', stderr: expect.stringContaining(reason) });
  });

  it("opens a project's subfolder with the project around it, and leaves packages out", async () => {
    const root = folderOf({
      'foundry.toml': '',
      'src/A.sol': '',
      'src/node_modules/p/B.sol': '',
      'test/T.sol': '',
    });
    const workspace = await openPath(join(root, 'src'), folderOf());
    expect(workspace).toMatchObject({ root, files: ['src/A.sol'] });
    expect(workspace.nameOf('src/A.sol')).toBe('A.sol');
  });
});

describe('formats', () => {
  const at = (line) => ({ file: 'src/My Vault.sol', start: { line, column: 5 }, end: { line, column: 9 } });
  const finding = {
    rule: 'reentrancy-eth',
    title: 'Reentrancy',
    severity: 'major',
    category: ['logical-issue'],
    swc: ['SWC-107'],
    description: 'It pays first.\n\n```solidity\nto.call{value: 1}("\u001b[2J")\n```',
    recommendation: 'Pay last.',
    locations: [at(7), at(9)],
    fingerprint: 'abc',
  };
  const results = [
    {
      checkId: 'slither',
      status: 'STOPPED',
      findings: [raised(finding, 'slither')],
      warnings: [{ file: 'B.sol', reason: 'Not analysed.' }],
      coverage: { inScope: 4, notAnalysed: 1, inPart: 0 },
    },
    { checkId: 'solidity-rs', status: 'FAILED', error: 'Out of time', findings: [] },
  ];

  it('prints text that a client cannot use to steer the terminal', () => {
    expect(asText(results).split('\n')).toEqual([
      'Major: Reentrancy (reentrancy-eth, SWC-107)',
      '  src/My Vault.sol:7:5',
      '  src/My Vault.sol:9:5',
      '  It pays first.',
      '      to.call{value: 1}("\ufffd[2J")',
      '  Fix: Pay last.',
      '',
      'Warning: B.sol: Not analysed.',
      '',
      'slither: Incomplete: 1 of 4 files in scope not analysed. 1 finding (1 major)',
      'solidity-rs: Failed. Out of time',
    ]);
  });

  it('gives SARIF a run for each check, in which a failure is no empty result', () => {
    const [ran, failed] = asSarif(results).runs;
    const place = (startLine) => ({
      physicalLocation: { artifactLocation: { uri: 'src/My%20Vault.sol' }, region: { startLine } },
    });
    expect(ran.results).toMatchObject([
      {
        ruleId: 'reentrancy-eth',
        ruleIndex: 0,
        level: 'error',
        locations: [place(7)],
        relatedLocations: [place(9)],
      },
    ]);
    expect(ran.tool.driver.rules).toMatchObject([
      { id: 'reentrancy-eth', shortDescription: { text: 'Reentrancy' } },
    ]);
    expect(failed.invocations).toMatchObject([
      { executionSuccessful: false, toolExecutionNotifications: [{ message: { text: 'Out of time' } }] },
    ]);
    expect(failed).not.toHaveProperty('results');
  });
});
