import { expect, test } from 'vitest';
import { composeDocument } from '#shared/domain/reports/document/compose.ts';
import { isComplete } from '#shared/domain/tasks/task.ts';
import { tarGzOf } from '#test/support/archives.ts';
import { useAssay } from '#test/support/assay.ts';
import { runnerOf, scriptedLauncher } from '#test/support/scripted-runner.ts';

const launcher = scriptedLauncher();
const assay = useAssay({ intercept: (host) => ({ ...host, launcher }) });

const main = (call) => `contract Main {\n  function pay(address to) external {\n    ${call}\n  }\n}\n`;
const code = {
  'Main.sol': main('to.call("");'),
  'A.sol': 'contract A {}',
  'B.sol': 'contract B {}',
  'C.sol': 'contract C {}',
  'test/T.sol': 'contract T {}',
};

async function audit(more = {}) {
  const { pid } = await assay.createProject();
  const { sid } = await assay.upload(pid, tarGzOf({ ...code, ...more }));
  /** Plays a runner that was given the four contracts of `source`, and could not read those in `broken`. */
  async function run(checkId, { broken = [], findings = [], error, env, source = sid } = {}) {
    const taskRequests = [{ checkId, env, autoadd: true }];
    const [{ tid }] = await assay.auditor.post('/api/task/schedule', {
      pid,
      taskRequests,
      sources: [source],
    });
    await assay.idle();
    const runner = runnerOf(assay, launcher.launches.at(-1));
    await runner.status(tid, error ? 'FAILED' : 'RUNNING', error);
    const targets = ['Main', 'A', 'B', 'C'].map((name) => `${source}/${name}.sol`);
    const warnings = broken.map((path) => ({
      file: `${source}/${path}`,
      gap: 'whole',
      reason: 'ParserError',
    }));
    if (!error) await runner.finish(tid, { findings, targets, warnings });
    return assay.auditor.get(`/api/task/${tid}`);
  }
  const standings = async () =>
    Object.fromEntries(
      (await assay.bd.get(`/api/project/${pid}/checks`)).map(({ checkId, state, notAnalysed }) => [
        checkId,
        [state, ...notAnalysed.map(({ file }) => file.slice(sid.length + 1))].join(' '),
      ]),
    );
  const select = (path, selected) =>
    assay.auditor.patch(`/api/project/${pid}/update`, { files: { [`${sid}/${path}`]: { selected } } });
  return { pid, sid, run, standings, select };
}

async function reportOf(pid) {
  const content = await assay.auditor.get(`/api/report/${pid}/preview/content`);
  const tables = composeDocument({ ...content, created: 0 })
    .sections.flatMap(({ blocks }) => blocks)
    .flatMap(({ rows = [] }) => rows.map((cells) => cells.flatMap((runs) => runs.map(({ text }) => text))));
  return { content, tables };
}

test('files in scope that no check reads are named beside the checks that are done', async () => {
  const { pid, run, standings, select } = await audit({ 'relay.go': 'package main', 'V.vy': 'x: uint256' });
  await run('solidity-rs');
  await select('relay.go', true);
  expect(await standings()).toEqual({ 'solidity-rs': 'done', '': 'unchecked V.vy relay.go' });
  expect((await reportOf(pid)).tables).toEqual(
    expect.arrayContaining([
      ['V.vy', 'All', 'Not analysed. No check was run on it.'],
      ['relay.go', 'All', 'Not analysed. No check reads its language.'],
    ]),
  );
});

test('a run that skipped a file in scope is incomplete, also in the report, until another reads it', async () => {
  const { pid, run, standings } = await audit();
  const task = await run('solidity-rs', { broken: ['Main.sol'] });
  expect(task).toMatchObject({ status: 'STOPPED', coverage: { inScope: 4, notAnalysed: 1 } });
  expect(isComplete(task)).toBe(false);
  await run('slither', { error: 'No Python at /opt/private' });
  await run('merlin-check');

  const { content, tables } = await reportOf(pid);
  expect(JSON.stringify(content)).not.toMatch(/ParserError|private/);
  expect(tables).toEqual(
    expect.arrayContaining([
      ['Static Analyzer', 'Incomplete: 1 of 4 files in scope not analysed'],
      ['Slither: Semantic Analysis Checker', 'Failed'],
      ['Merlin Exploit', 'Done'],
      ['Main.sol', 'Static Analyzer', 'Not analysed. It does not compile.'],
    ]),
  );

  await run('solidity-rs', { broken: ['A.sol'], env: { SOLC_VERSION: '0.8.17' } });
  expect((await standings())['solidity-rs']).toBe('done');
});

test("the standing follows today's scope, and a run on one contract vouches for no file", async () => {
  const { run, standings, select } = await audit();
  await select('A.sol', false);
  expect(isComplete(await run('solidity-rs', { broken: ['A.sol'] }))).toBe(true);
  expect(await standings()).toEqual({ 'solidity-rs': 'done' });
  await select('A.sol', true);
  await select('test/T.sol', true);
  await run('autotest', { env: { CONTRACT: 'B' } });
  expect(await standings()).toEqual({
    'solidity-rs': 'incomplete A.sol test/T.sol',
    autotest: 'incomplete A.sol B.sol C.sol Main.sol test/T.sol',
  });
});

test.each([
  [['Main.sol'], { outcome: 'not-analysed', reason: 'Main.sol: ParserError' }],
  [['A.sol'], { outcome: 'silent', partial: true }],
  [[], { outcome: 'silent', partial: false }],
])('in a fix round where %j does not compile, silence means %j', async (broken, check) => {
  const { pid, sid: from, run } = await audit();
  const locations = [{ file: `${from}/Main.sol`, start: { line: 3 }, end: { line: 3 } }];
  const texts = { title: 'Unchecked', description: '', recommendation: '' };
  const hit = {
    ...texts,
    rule: 'call',
    swc: [],
    fingerprint: 'f',
    severity: 'major',
    category: [],
    locations,
  };
  await run('solidity-rs', { findings: [hit] });
  const { sid: to } = await assay.upload(pid, tarGzOf({ ...code, 'Main.sol': main('to.call("0")') }));
  await run('solidity-rs', { broken, source: to });
  await assay.auditor.post(`/api/project/${pid}/round/create`, { from, to });
  await assay.idle();
  expect((await assay.auditor.get(`/api/project/${pid}/round/1`)).findings).toMatchObject([{ check }]);
});
