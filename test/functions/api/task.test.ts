import { afterEach, describe, expect, test, vi } from 'vitest';
import { findingAdditions } from '#functions/services/add-findings.ts';
import { write } from '#functions/store/commit.ts';
import { counters } from '#functions/store/findings.ts';
import { invokeWorker } from '#lib/local/lambda.ts';
import { workers } from '#shared/contracts/workers.ts';
import { useAssay } from '#test/support/assay.ts';
import { at, everyPage, refusal, smallRepository, VAULT } from '#test/support/samples.ts';
import { runnerOf, scriptedLauncher } from '#test/support/scripted-runner.ts';

const launcher = scriptedLauncher();
const assay = useAssay({
  automaticChecks: ['solidity-rs', 'cloc'],
  intercept: (host) => ({ ...host, launcher }),
});

afterEach(() => {
  vi.useRealTimers();
  launcher.failure = undefined;
});

const task = (tid) => assay.auditor.get(`/api/task/${tid}`);
const findingsOf = (pid) => everyPage(assay.auditor, `/api/finding/${pid}/list`);
const deliver = (worker, message) =>
  invokeWorker(assay.host, worker, {
    Records: [
      { messageId: 'again', body: JSON.stringify(message), attributes: { ApproximateReceiveCount: '1' } },
    ],
  });
const stopped = (startedBy, exitCode) =>
  invokeWorker(assay.host, workers.trackRunner, {
    detail: { startedBy, lastStatus: 'STOPPED', containers: [{ exitCode }] },
  });

/** Uploads code, and returns the job that this sets off. */
async function automaticJob(pid, code = VAULT) {
  pid ??= (await assay.createProject()).pid;
  const { sid } = await assay.upload(pid, smallRepository(code));
  const launch = launcher.launches.at(-1);
  const runner = runnerOf(assay, launch);
  const [analysis, count] = (await runner.http.get(`${runner.base}/inputs`)).tasks.map(({ tid }) => tid);
  const hit = (fingerprint, line = 8) => ({
    title: fingerprint,
    rule: 'rule',
    swc: ['SWC-107'],
    fingerprint,
    severity: 'major',
    category: ['logical-issue'],
    description: '',
    recommendation: '',
    locations: [at(`${sid}/contracts/Vault.sol`, line)],
  });
  return { pid, sid, launch, runner, analysis, count, hit };
}

describe('automatic checks', () => {
  test('are those that suit the languages and are not paused', async () => {
    const { pid } = await automaticJob();
    const tasks = await assay.auditor.get(`/api/task/project/${pid}`);
    expect(Object.fromEntries(tasks.map(({ checkId, autoadd }) => [checkId, autoadd]))).toEqual({
      'solidity-rs': true,
      cloc: false,
    });
    expect(tasks[0]).toMatchObject({ kind: 'task', status: 'QUEUED', creator: 'autorun', autorun: true });

    const python = await assay.createProject();
    await assay.upload(python.pid, 'print(1)\n', { name: 'a.py' });
    expect(await assay.auditor.get(`/api/task/project/${python.pid}`)).toMatchObject([{ checkId: 'cloc' }]);
  });

  test('never start for an incident', async () => {
    const { pid } = await assay.createProject({ type: 'incident' });
    await assay.upload(pid, smallRepository());
    expect(await assay.auditor.get(`/api/task/project/${pid}`)).toEqual([]);
  });
});

test('a task runs, logs and stops, and its findings arrive hidden for triage', async () => {
  const { pid, runner, analysis, hit } = await automaticJob();
  await runner.status(analysis, 'RUNNING');
  for (const [sequence, line] of [
    [1, 'second'],
    [0, 'first'],
    [1, 'second'],
  ])
    await runner.log(analysis, sequence, [line]);
  await runner.status(analysis, 'FETCHING');
  expect((await task(analysis)).status).toBe('RUNNING');
  expect(await assay.bd.get(`/api/task/${analysis}/logs`)).toEqual(['first', 'second']);

  await runner.finish(analysis, {
    findings: [hit('a'), hit('b')],
    warnings: [{ file: 'B.sol', reason: 'ParserError' }],
  });
  await deliver(workers.ingestResults, { tid: analysis });
  expect(await task(analysis)).toMatchObject({
    status: 'STOPPED',
    adopted: true,
    results: { findings: 2, warnings: 1 },
  });
  expect(await everyPage(assay.bd, `/api/task/${analysis}/result?limit=1`)).toMatchObject([
    { title: 'a' },
    { title: 'b' },
  ]);
  const arrived = {
    visible: false,
    triage: { status: 'pending' },
    confidence: 'medium',
    origin: { type: 'tool', toolId: 'solidity-rs' },
    swc: ['SWC-107'],
    inScope: true,
  };
  expect(await findingsOf(pid)).toMatchObject([arrived, arrived]);
});

test('a run on new code keeps triage, moves each finding to its new lines, and adds only what is new', async () => {
  const first = await automaticJob();
  const { pid } = first;
  await first.runner.finish(first.analysis, {
    findings: ['valid', 'invalid', 'pending'].map((name) => first.hit(name)),
  });
  for (const { fid, title } of await findingsOf(pid))
    await assay.auditor.patch(`/api/finding/${pid}/${fid}/update`, { triage: { status: title } });

  const second = await automaticJob(pid, `\n${VAULT}`);
  await second.runner.finish(second.analysis, {
    findings: ['valid', 'invalid', 'pending', 'new'].map((name) => second.hit(name, 9)),
  });
  expect(await findingsOf(pid)).toMatchObject([
    { triage: { status: 'valid' }, visible: true, locations: second.hit('', 9).locations },
    { triage: { status: 'invalid' }, visible: false },
    { triage: { status: 'pending' }, locations: second.hit('', 9).locations },
    { title: 'new' },
  ]);
});

test("a run adds nothing that was imported from the same tool's file", async () => {
  const { pid, runner, analysis, hit } = await automaticJob();
  const imported = {
    ...hit('from-a-file'),
    origin: { type: 'tool', toolId: 'solidity-rs' },
    creator: 'auditor@example.com',
  };
  const project = await assay.auditor.get(`/api/project/${pid}`);
  await write(assay.host, findingAdditions(project, await counters.get(assay.host, pid), [imported]).writes);
  await runner.finish(analysis, { findings: [hit('same line'), hit('other line', 9)] });
  expect(await findingsOf(pid)).toMatchObject([{ title: 'from-a-file' }, { title: 'other line' }]);
});

test("a requested check's findings wait until they are adopted, and only the runner writes its status", async () => {
  const { pid, hit } = await automaticJob();
  const [{ tid, creator }] = await assay.bd.post('/api/task/schedule', {
    pid,
    creator: 'x',
    taskRequests: [{ checkId: 'slither' }],
  });
  const update = (body) => assay.auditor.send('PATCH', `/api/task/${tid}/update`, body);
  expect(creator).toBe('bd@example.com');
  expect(await update({ status: 'STOPPED' })).toMatchObject(refusal(403, 'status'));
  expect(await update({ adopted: true })).toMatchObject(refusal(400, 'no results'));

  await assay.idle();
  await runnerOf(assay, launcher.launches.at(-1)).finish(tid, {
    findings: Array.from({ length: 150 }, (_, index) => hit(`h${index}`)),
  });
  expect(await findingsOf(pid)).toEqual([]);
  await Promise.all([update({ adopted: true }), update({ adopted: true })]);
  const adopted = await findingsOf(pid);
  expect(adopted).toHaveLength(150);
  expect(adopted[0].confidence).toBe('high');
});

test("refuses to schedule an unknown check, no source, or another project's source", async () => {
  const other = await automaticJob();
  const { pid } = await assay.createProject();
  const schedule = (body) =>
    assay.auditor.send('POST', '/api/task/schedule', { pid, taskRequests: [{ checkId: 'cloc' }], ...body });
  expect(await schedule({ taskRequests: [{ checkId: 'constructor' }] })).toMatchObject(
    refusal(400, 'checkId'),
  );
  expect(await schedule({})).toMatchObject(refusal(400, 'no source'));
  expect(await schedule({ sources: [other.sid] })).toMatchObject(
    refusal(400, 'not a source of this project'),
  );
});

describe("a runner's token", () => {
  test('opens its own job alone, and only until the job ends', async () => {
    const [mine, other] = [await automaticJob(), await automaticJob()];
    const { http, base } = mine.runner;
    expect((await http.send('GET', `${other.runner.base}/inputs`)).status).toBe(401);
    expect(
      (await http.send('POST', `${base}/task/${other.analysis}/status`, { status: 'FAILED' })).status,
    ).toBe(403);
    expect(JSON.stringify(await task(mine.launch.jid))).not.toContain('tokenHash');
    await stopped(mine.launch.launchId, 0);
    expect((await http.send('GET', `${base}/inputs`)).status).toBe(401);
  });
});

describe('when things go wrong', () => {
  test('malformed results fail the task', async () => {
    const { runner, analysis } = await automaticJob();
    await runner.finish(analysis, { findings: [{ title: 'Half' }] });
    expect(await task(analysis)).toMatchObject({
      status: 'FAILED',
      error: expect.stringContaining('findings[0].severity'),
    });
  });

  test('a runner that dies fails only what it left undone', async () => {
    const { runner, launch, analysis, count } = await automaticJob();
    await runner.finish(analysis, { findings: [] });
    await stopped(launch.launchId, 137);
    await stopped(launch.launchId, 0);
    expect(await task(analysis)).toMatchObject({ status: 'STOPPED', results: { findings: 0 } });
    expect(await task(count)).toMatchObject({
      status: 'FAILED',
      error: expect.stringContaining('exit code 137'),
    });
  });

  test('a message delivered twice launches one runner', async () => {
    const { launch } = await automaticJob();
    await deliver(workers.dispatchJob, { jid: launch.jid });
    expect(launcher.launches.filter(({ jid }) => jid === launch.jid)).toHaveLength(1);
  });

  test('a runner that cannot be started fails its tasks with the cause', async () => {
    launcher.failure = 'Capacity is unavailable';
    const { pid } = await assay.createProject();
    await assay.upload(pid, smallRepository());
    const failed = { status: 'FAILED', error: expect.stringContaining('Capacity is unavailable') };
    expect(await assay.finishedTasks(pid)).toMatchObject([failed, failed]);
  });

  async function watchAfter(ms) {
    vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + ms });
    await invokeWorker(assay.host, workers.watchJobs, {});
    await assay.idle();
  }

  test('a runner that vanishes is replaced, and its late reports count for nothing', async () => {
    const { runner, launch, analysis, count } = await automaticJob();
    await runner.finish(analysis, { findings: [] });
    await runner.status(count, 'RUNNING');
    launcher.alive.delete(launch.launchId);
    await watchAfter(60_000);

    const next = runnerOf(
      assay,
      launcher.launches.findLast(({ jid }) => jid === launch.jid),
    );
    await stopped(launch.launchId, 1);
    expect((await runner.http.send('GET', `${runner.base}/inputs`)).status).toBe(401);
    expect((await next.http.get(`${next.base}/inputs`)).tasks).toMatchObject([{ tid: count }]);
    expect((await task(count)).status).toBe('QUEUED');
  });

  test('a job that passes its time limit is stopped', async () => {
    const { launch, analysis } = await automaticJob();
    await watchAfter(4 * 3_600_000);
    expect(await task(analysis)).toMatchObject({
      status: 'FAILED',
      error: expect.stringContaining('limit of 3 hours'),
    });
    expect(launcher.alive.has(launch.launchId)).toBe(false);
  });
});
