/*
 * Measures a real `assay start` against tar, sha256sum and grep on the same generated repository.
 * Run: npm run bench sources. It needs Linux, and exits with 1 when a target is missed.
 */
import { execFile } from 'node:child_process';
import { mkdir, mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { cpus, tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import { checkIds } from '#shared/catalogue/checks.ts';
import { authApi } from '#shared/contracts/auth.ts';
import { createClient } from '#shared/contracts/client.ts';
import { firmApi } from '#shared/contracts/people.ts';
import { projectApi } from '#shared/contracts/project.ts';
import { sourceApi, uploadApi } from '#shared/contracts/source.ts';
import { codeApi } from '#shared/contracts/workbench.ts';
import { launch } from '#test/e2e/support/server.ts';
import { tarGzOf } from '#test/support/archives.ts';
import { startStandIns } from '#test/support/stand-ins/index.ts';

const FILES = 5000;
const ROUNDS = 3;
const SEARCHES = 7;
/** Only the last file has it, so that a search can't stop early. */
const NEEDLE = 'emergencySweep';

/** Files of 100 lines each. `salt` makes every round's content new. */
function repository(count: number, salt: number): Record<string, string> {
  const contract = (n: number) => {
    const functions = Array.from({ length: 12 }, (_, f) => {
      const id = (Math.imul(n * 12 + f + salt, 0x9e3779b1) >>> 0).toString(36);
      return `    /// @notice Moves funds of pool ${id} to an account.
    function move_${id}(address to, uint256 amount) external returns (bool) {
        require(balances[msg.sender] >= amount, "pool ${id}: too little");
        balances[msg.sender] -= amount;
        balances[to] += amount * ${n + f} / 10000;
        return true;
    }\n\n`;
    });
    const name = n === count - 1 ? NEEDLE : `Pool${n}`;
    return `pragma solidity ^0.8.20;\ncontract ${name} {\n    mapping(address => uint256) balances;\n${functions.join('')}}\n`;
  };
  const pathOf = (n: number) => `src/part${String(Math.floor(n / 50)).padStart(4, '0')}/Pool${n}.sol`;
  return Object.fromEntries(Array.from({ length: count }, (_, n) => [pathOf(n), contract(n)]));
}

async function timed(work: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/** Waits until the server has indexed what it was last given, which would slow whichever side came next. */
async function settled(): Promise<void> {
  const ticks = async () => {
    const fields = (await readFile(`/proc/${server.pid}/stat`, 'utf8')).split(' ');
    return Number(fields[13]) + Number(fields[14]);
  };
  for (let before = -Infinity, now = await ticks(); now - before > 2; [before, now] = [now, await ticks()])
    await sleep(500);
}

const median = (times: number[]) => times.toSorted((a, b) => a - b)[times.length >> 1];
const shell = (cwd: string, command: string) => promisify(execFile)('sh', ['-c', command], { cwd });

const scratch = await mkdtemp(join(tmpdir(), 'assay-bench-'));
const outside = await startStandIns();
const server = await launch(join(scratch, 'data'), '0', { ...outside.environment, ASSAY_WEB: scratch }, [
  '--empty',
]);
let token: string;
const api = createClient({ baseUrl: server.url, token: () => token });

async function until(ask: () => Promise<{ status: string; error?: string; sid?: string }>) {
  for (; ; await sleep(20)) {
    const { status, error, sid } = await ask();
    if (status === 'fetched') return sid;
    if (status === 'failed') throw new Error(error);
  }
}

/** Browsable: the whole tree is listed, and a file is open. */
async function browse(source: string, count: number): Promise<string> {
  const files = await api.all(sourceApi.get, { params: { source }, query: { request: 'list' } });
  if (files.length !== count) throw new Error(`Listed ${files.length} files of ${count}`);
  await api.call(sourceApi.get, { params: { source }, query: { request: 'read', file: files.at(-1).path } });
  return source;
}

async function upload(archive: Buffer, count: number): Promise<string> {
  const { pid } = await api.call(projectApi.create, { body: { name: 'Uploaded' } });
  const body = { name: 'code.tar.gz', size: archive.length };
  const { id, url } = await api.call(uploadApi.create, { params: { pid }, body });
  await fetch(url, { method: 'PUT', body: archive });
  await api.call(uploadApi.complete, { params: { pid, id } });
  return browse(await until(() => api.call(uploadApi.get, { params: { pid, id } })), count);
}

async function fetchCommit(sha: string, count: number): Promise<string> {
  const body = { name: 'Fetched', sources: [{ url: `https://github.com/acme/pools/tree/${sha}` }] };
  const [{ sid }] = (await api.call(projectApi.create, { body })).sources;
  await until(() => api.call(sourceApi.get, { params: { source: sid }, query: { request: 'check' } }));
  return browse(sid, count);
}

async function search(sid: string): Promise<void> {
  const hits = await api.all(codeApi.search, { body: { sources: [sid], substr: NEEDLE } });
  if (hits.length !== 1) throw new Error(`The search found ${hits.length} lines, and there is one`);
}

function report(what: string, figure: number, limit: number, unit: string, detail = ''): void {
  console.log(`${what}: ${figure.toFixed(1)}${unit} (target: under ${limit}${unit}) ${detail}`);
  if (figure > limit) process.exitCode = 1;
}

function compare(what: string, ours: number[], theirs: number[], limit: number): void {
  const detail = `${median(ours).toFixed(0)} ms against ${median(theirs).toFixed(0)} ms`;
  report(what, median(ours) / median(theirs), limit, 'x', detail);
}

try {
  ({ token } = await api.call(authApi.signIn, { body: { email: 'admin@example.com' } }));
  await api.call(firmApi.update, { body: { pausedChecks: checkIds } });
  console.log(
    `${FILES} files, ${FILES * 100} lines; ${cpus().length} x ${cpus()[0].model}; Node ${process.version}`,
  );

  const times = { tar: [], upload: [], fetch: [], grep: [], search: [] };
  for (let round = 0; round < ROUNDS; round++) {
    const files = repository(FILES, round);
    const [archive, folder] = [tarGzOf(files), join(scratch, `round-${round}`)];
    await mkdir(folder);
    await writeFile(join(folder, 'code.tar.gz'), archive);
    const sha = outside.github.push('acme/pools', { files });
    let sid: string;
    times.tar.push(
      await timed(() => shell(folder, 'tar -xzf code.tar.gz && find src -type f -exec sha256sum {} + >sums')),
    );
    times.upload.push(await timed(async () => (sid = await upload(archive, FILES))));
    await settled();
    times.fetch.push(await timed(() => fetchCommit(sha, FILES)));
    await settled();
    await search(sid);
    for (let repeat = 0; repeat < SEARCHES; repeat++) {
      times.grep.push(await timed(() => shell(folder, `grep -r ${NEEDLE} src`)));
      times.search.push(await timed(() => search(sid)));
    }
  }
  compare('Upload to browsable, against tar and sha256sum', times.upload, times.tar, 5);
  compare('Pasted URL to browsable, against tar and sha256sum', times.fetch, times.tar, 5);
  compare('Repeated search, against grep -r', times.search, times.grep, 10);

  const files = repository(FILES * 10, ROUNDS);
  const [archive, sha] = [tarGzOf(files), outside.github.push('acme/pools', { files })];
  await search(await upload(archive, FILES * 10));
  await search(await fetchCommit(sha, FILES * 10));
  const [, peak] = /VmHWM:\s*(\d+)/.exec(await readFile(`/proc/${server.pid}/status`, 'utf8'));
  report("The server's peak memory, after ten times that repository", peak / 1024, 1024, ' MB');
} finally {
  await server.stop();
  await outside.close();
  await rm(scratch, { recursive: true, force: true });
}
