/** Fifty people at work for two minutes, while checks run: `npm run bench load [SECONDS [USERS]]`. */
import './support/quiet.ts';
import { execFileSync } from 'node:child_process';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { signInAll } from '#lib/demo/people.ts';
import { uploadCode } from '#lib/demo/upload.ts';
import { checkIds } from '#shared/catalogue/checks.ts';
import { firmApi } from '#shared/contracts/people.ts';
import { projectApi } from '#shared/contracts/project.ts';
import { taskApi } from '#shared/contracts/task.ts';
import { isFinished } from '#shared/domain/tasks/task.ts';
import { launch } from '#test/e2e/support/server.ts';
import { startStandIns } from '#test/support/stand-ins/index.ts';
import { held, percentile } from './support/figures.ts';
import { OPEN_LIST, STAFF, seedLargeFirm, signIn } from './support/large-firm.ts';

const [SECONDS = 120, USERS = STAFF.length] = process.argv.slice(2).map(Number);
const MOST_P95_MS = 300;
const MOST_MEMORY_GROWTH = 1.2;

/** One user's ten seconds: a request each second, of which one in five writes. */
const routine = ({ pid, fids }, second: number) => {
  const fid = fids[Math.floor(second / 10) % fids.length];
  return [
    ['GET', '/api/home'],
    ['GET', OPEN_LIST],
    ['GET', `/api/project/${pid}`],
    ['GET', `/api/finding/${pid}/list`],
    ['PATCH', `/api/finding/${pid}/${fid}/update`, { title: `Edit ${second}` }],
    ['GET', `/api/finding/${pid}/${fid}`],
    ['GET', `/api/comment/${pid}/list`],
    ['GET', `/api/task/project/${pid}`],
    ['GET', `/api/log/activity/project/${pid}`],
    ['POST', `/api/comment/${pid}/create`, { text: `Note ${second}`, location: `finding:${fid}` }],
  ][second % 10];
};

/** Requests leave on the clock, answered or not, so that a slow server can't lighten its own load. */
async function work(call, project, index: number, started: number) {
  const requests = Array.from({ length: SECONDS }, async (_, second) => {
    const due = started + 1000 * (second + index / USERS);
    await sleep(due - performance.now());
    const error = await call(...routine(project, second + index)).then(() => undefined, String);
    return { error, ms: performance.now() - due };
  });
  return Promise.all(requests);
}

/** Has the analyzer compile and read the demo's code, over and over. Resolves to how many runs ended well. */
async function checkUntil(end: number, client, pid: string) {
  do {
    await client.call(taskApi.schedule, { body: { pid, taskRequests: [{ checkId: 'solidity-rs' }] } });
    do await sleep(500);
    while (!(await client.all(taskApi.list, { params: { pid } })).every(isFinished));
  } while (performance.now() < end);
  const tasks = await client.all(taskApi.list, { params: { pid } });
  const failed = tasks.find(({ status }) => status === 'FAILED');
  if (failed) throw new Error(`The check failed: ${failed.error}`);
  return tasks.length;
}

async function residentMegabytes(pid: number) {
  const samples = [];
  while (samples.length < SECONDS) {
    await sleep(1000);
    samples.push(execFileSync('ps', ['-o', 'rss=', '-p', `${pid}`]) / 1024);
  }
  return samples;
}

const folder = await mkdtemp(join(tmpdir(), 'assay-load-'));
const { environment, close } = await startStandIns();
const open = await seedLargeFirm(folder, 1000, environment);
const server = await launch(folder, '0', environment);
try {
  const { admin } = await signInAll(server.url);
  await admin.call(firmApi.update, { body: { pausedChecks: checkIds } });
  const { pid } = await admin.call(projectApi.create, { body: { name: 'Checked' } });
  await uploadCode(admin, pid, 'vault', ['contracts']);
  const people = STAFF.slice(0, USERS);
  const calls = await Promise.all(people.map((email) => signIn(server.url, email)));
  const projectOf = (email: string) => open.find(({ assignees }) => assignees[0] === email);

  const started = performance.now();
  const [checks, memory, ...perUser] = await Promise.all([
    checkUntil(started + 1000 * SECONDS, admin, pid),
    residentMegabytes(server.pid),
    ...people.map((email, index) => work(calls[index], projectOf(email), index, started)),
  ]);

  const replies = perUser.flat();
  const errors = replies.flatMap(({ error }) => error ?? []);
  const times = replies.map(({ ms }) => ms);
  // The first quarter is left out: the heap is still finding its size.
  const [early, late] = [1, 3].map((quarter) =>
    percentile(memory.slice((quarter * SECONDS) / 4, ((quarter + 1) * SECONDS) / 4), 0.5),
  );
  console.log(
    `${USERS} users for ${SECONDS} s: ${replies.length} requests, beside ${checks} runs of a check`,
  );
  console.log(`Errors: ${held(errors.length, 0, 0)} ${errors[0] ?? ''}`);
  console.log(
    `Median ${percentile(times, 0.5).toFixed(0)} ms; p95 ${held(percentile(times, 0.95), MOST_P95_MS, 0)} ms. ` +
      `Target: ${MOST_P95_MS} ms`,
  );
  console.log(
    `Memory from the second quarter to the last: ${early.toFixed(0)} → ${late.toFixed(0)} MB, ` +
      `${held(late / early, MOST_MEMORY_GROWTH)} times. Target: ${MOST_MEMORY_GROWTH}`,
  );
} finally {
  await server.stop();
  await close();
  await rm(folder, { recursive: true, force: true });
}
