import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { expect, it, onTestFinished } from 'vitest';
import { packSource } from '#functions/engines/sources/pack.ts';
import { programArguments } from '#functions/programs.ts';
import { tarGzOf } from '#test/support/archives.ts';
import { folderOf, reentrantVault } from '#test/support/source-folder.ts';

/** Starts a runner against a server that can misbehave: `fault` may give a status to answer with, or 'hang'. */
async function launch({
  parameters = {},
  isCanceled = () => false,
  checkId = 'cloc',
  prefix = '',
  fault = () => undefined,
  env = () => ({}),
}) {
  const folder = folderOf({
    'code.tgz': tarGzOf({ 'src/Vault.sol': reentrantVault, 'other/main.py': 'print(1)' }),
  });
  const packFile = join(folder, 'pack');
  const { manifest } = await packSource({ file: join(folder, 'code.tgz'), name: 'code.tgz', packFile });
  const source = {
    root: 'root',
    prefix,
    manifestUrl: '/manifest',
    packUrl: '/pack',
    alsoAnalyse: [],
    outOfScope: [],
    libraries: [],
  };
  const replies = {
    inputs: { sources: [source], tasks: [{ tid: 't', checkId, env: parameters }] },
    manifest,
    result: { url: '/output' },
    get status() {
      return { canceled: isCanceled() };
    },
  };
  const calls = [];
  const server = createServer(async (request, response) => {
    const name = request.url.split('/').at(-1);
    const body = JSON.parse((await text(request)) || '{}');
    const status = fault(name, body) ?? 200;
    if (status === 'hang') return;
    if (status === 200) calls.push({ name, body });
    response.writeHead(status, { 'content-type': 'application/json' });
    response.end(name === 'pack' ? readFileSync(packFile) : JSON.stringify(replies[name] ?? {}));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const url = `http://127.0.0.1:${server.address().port}`;
  const scratch = folderOf();
  const runner = spawn(process.execPath, programArguments('runner'), {
    env: {
      ...process.env,
      ASSAY_API_URL: url,
      ASSAY_JOB_ID: 'j',
      ASSAY_JOB_TOKEN: 'dummy',
      ASSAY_SCRATCH: scratch,
      ...env(url),
    },
    stdio: ['ignore', 'ignore', 'pipe', 'ipc'],
  });
  onTestFinished(() => {
    runner.kill();
    server.close().closeAllConnections();
  });
  return {
    runner,
    exited: once(runner, 'exit').then(([code]) => code),
    bodiesOf: (wanted) => calls.filter(({ name }) => name === wanted).map(({ body }) => body),
    leftOnDisk: () => readdirSync(scratch),
  };
}

/** A check that waits for its compiler, from a registry that never answers. */
const stuck = (onWait = () => {}) => ({
  checkId: 'solidity-rs',
  env: (url) => ({ ASSAY_CACHE: folderOf(), npm_config_registry: url, npm_config_noproxy: '127.0.0.1' }),
  fault(name) {
    if (name !== 'solc') return undefined;
    onWait();
    return 'hang';
  },
});

it('finishes its job although every kind of call fails once', async () => {
  const failed = new Set();
  const fault = (name) => (failed.has(name) ? undefined : failed.add(name) && 503);
  const { exited, bodiesOf, leftOnDisk } = await launch({ prefix: 'src', fault });
  expect(await exited).toBe(0);
  expect(
    bodiesOf('status')
      .map(({ status }) => status)
      .join(),
  ).toMatch(/^FETCHING(,RUNNING)+,STOPPING$/);
  expect(bodiesOf('output')[0].cloc.map(({ file }) => file)).toEqual(['root/src/Vault.sol']);
  expect(bodiesOf('logs')[0]).toMatchObject({
    sequence: 0,
    lines: expect.arrayContaining(['Fetching 2 files']),
  });
  expect(leftOnDisk()).toEqual([]);
});

it('fails the task when its source is gone', async () => {
  const { exited, bodiesOf } = await launch({ fault: (name) => (name === 'pack' ? 404 : undefined) });
  await exited;
  expect(bodiesOf('status').at(-1)).toEqual({
    status: 'FAILED',
    error: 'The source could not be fetched: Storage answered 404 Not Found',
  });
});

it('exits as soon as its token is refused', async () => {
  const { runner, exited, bodiesOf, leftOnDisk } = await launch({
    fault: (_, { status }) => (status === 'RUNNING' ? 401 : undefined),
  });
  expect(await text(runner.stderr)).toContain("The job's token was refused");
  expect(await exited).toBe(1);
  expect(bodiesOf('output')).toEqual([]);
  expect(leftOnDisk()).toEqual([]);
});

it.each([
  ['SIGTERM', (runner) => runner.kill('SIGTERM')],
  ['losing its launcher', (runner) => runner.disconnect()],
])("leaves none of the client's code behind on %s in mid-check", async (_, end) => {
  let waiting = false;
  const { runner, exited, leftOnDisk } = await launch(
    stuck(() => {
      waiting = true;
    }),
  );
  await expect.poll(() => waiting, { timeout: 100_000 }).toBe(true);
  expect(leftOnDisk()).not.toEqual([]);
  end(runner);
  expect(await exited).toBeGreaterThan(0);
  expect(leftOnDisk()).toEqual([]);
});

it('ends a check that is canceled, and hands nothing in', async () => {
  let waiting = false;
  const { exited, bodiesOf, leftOnDisk } = await launch({
    ...stuck(() => {
      waiting = true;
    }),
    isCanceled: () => waiting,
  });
  expect(await exited).toBe(0);
  expect(bodiesOf('logs').flatMap(({ lines }) => lines)).toContain('Canceled');
  expect(bodiesOf('output')).toEqual([]);
  expect(leftOnDisk()).toEqual([]);
});

it('fails a check that passes its time limit', async () => {
  const { exited, bodiesOf } = await launch({ ...stuck(), parameters: { TIME_LIMIT: '1' } });
  await exited;
  expect(bodiesOf('status').at(-1)).toEqual({
    status: 'FAILED',
    error: 'The solidity-rs check passed its time limit of 1 s',
  });
});
