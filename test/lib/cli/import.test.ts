import { join } from 'node:path';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { raised } from '#lib/cli/check-result.ts';
import { asSarif } from '#lib/cli/check-sarif.ts';
import { importCommand } from '#lib/cli/import.ts';
import { useAssay } from '#test/support/assay.ts';
import { fixture } from '#test/support/findings-files.ts';
import { at } from '#test/support/samples.ts';
import { folderOf } from '#test/support/source-folder.ts';

const assay = useAssay();

beforeEach(() => {
  vi.spyOn(console, 'log').mockImplementation(() => {});
  vi.spyOn(console, 'error').mockImplementation(() => {});
});
afterEach(() => vi.restoreAllMocks());

async function run(content, ...args) {
  await importCommand.parseAsync([join(folderOf({ scan: content }), 'scan'), ...args], { from: 'user' });
  return console.log.mock.calls.at(-1)[0];
}
const dryRun = async (content) => JSON.parse(await run(content, '--dry-run', '--format', 'json'));

test('a dry run prints findings, skipped and warnings as JSON', async () => {
  expect(await dryRun(fixture('semgrep.json'))).toMatchObject({
    findings: { length: 2 },
    skipped: { length: 1 },
    warnings: { length: 1 },
  });
});

test("a dry run's text lists each finding, without the file's control characters", async () => {
  const text = await run('Title,Severity,File\nBad \u001b[2J title,High,A.sol:3', '--dry-run');
  expect(text).toMatch(/^Major +Bad {2}\[2J title\n +A\.sol \[L3-L3\]\nCSV: 1 finding/);
});

test('the output of assay check keeps its fingerprints, as JSON and as SARIF', async () => {
  const finding = {
    rule: 'r',
    title: 'T',
    severity: 'minor',
    category: [],
    swc: ['SWC-107'],
    description: 'a {b}',
    recommendation: 'c',
    locations: [at('A.sol', 1), at('B.sol', 2)],
    fingerprint: 'abc',
  };
  const results = [
    { checkId: 'slither', status: 'STOPPED', findings: [raised(finding, 'slither')] },
    { checkId: 'cloc', status: 'FAILED', error: 'Out of time', findings: [] },
  ];
  for (const output of [{ results }, asSarif(results)]) {
    expect(await dryRun(JSON.stringify(output))).toMatchObject({
      findings: [{ ...finding, visible: false, origin: { toolId: 'slither' } }],
      warnings: [{ reason: expect.stringContaining('cloc failed') }],
    });
  }
});

test('imports into a project, once', async () => {
  const { pid } = await assay.createProject();
  const send = (content) =>
    run(content, '--project', pid, '--url', assay.origin, '--token', assay.auditor.token);
  expect(await send(fixture('aderyn.json'))).toContain(
    'Aderyn: 2 findings added (2 for triage), 0 already there',
  );
  expect(await send(fixture('aderyn.json'))).toContain('0 findings added, 2 already there');
  await expect(send('<issues>')).rejects.toThrow(/scan: Line 1.*unclosed tag/);
});

test('says what it needs to import', async () => {
  await expect(run('Title\nA')).rejects.toThrow('Give --project, --url and --token');
});
