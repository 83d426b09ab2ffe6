/** How long one request at the limits makes a colleague wait: `npm run bench hold-up [WORD]`, for the cases with that word. */
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { Worker } from 'node:worker_threads';
import { checkIds } from '#shared/catalogue/checks.ts';
import { launch } from '#test/e2e/support/server.ts';
import { tarGzOf } from '#test/support/archives.ts';
import { httpAs } from '#test/support/assay.ts';
import { manyRows } from '#test/support/findings-files.ts';
import { held } from './support/figures.ts';

const MOST_SECONDS = 1;

const data = await mkdtemp(join(tmpdir(), 'assay-bench-'));
const server = await launch(data, '0', {}, ['--empty']);
process.on('exit', () => void server.stop());
const { token } = await httpAs(() => server.url).post('/api/auth/local', { email: 'admin@example.com' });
const admin = httpAs(() => server.url, token);
await admin.patch('/api/firm/update', { pausedChecks: checkIds });
const project = async () => (await admin.post('/api/project/create', { name: 'Bench' })).pid;

/**
 * The colleague saves again and again, from a thread of their own. Beside the longest wait it notes the most that the
 * server's main thread computed during one, which on Linux is known, and which other programs don't inflate.
 */
const colleague = new Worker(
  `const { parentPort, workerData: { url, token, pid, server } } = require('node:worker_threads');
  const { existsSync, readFileSync } = require('node:fs');
  const stat = '/proc/' + server + '/task/' + server + '/schedstat';
  const cpu = () => (existsSync(stat) ? Number(readFileSync(stat, 'utf8').split(' ')[0]) / 1e9 : NaN);
  let worst = { waited: 0, computed: 0 };
  let isAsked = false;
  parentPort.on('message', () => (isAsked = true));
  (async () => {
    for (let turn = 0; ; turn++) {
      const [started, before] = [performance.now(), cpu()];
      const headers = { authorization: 'Bearer ' + token };
      await (await fetch(url + '/api/report/' + pid + '/update', { method: 'PATCH', headers, body: JSON.stringify({ summary: 'v' + turn }) })).text();
      worst = { waited: Math.max(worst.waited, (performance.now() - started) / 1000), computed: Math.max(worst.computed, cpu() - before) };
      if (isAsked) parentPort.postMessage(worst), (worst = { waited: 0, computed: 0 }), (isAsked = false);
      await new Promise((resolve) => setTimeout(resolve, 50));
    }
  })();`,
  {
    eval: true,
    execArgv: [],
    workerData: { url: server.url, token, pid: await project(), server: server.pid },
  },
);
const worstSoFar = () => new Promise((resolve) => colleague.once('message', resolve).postMessage(null));

const drafts = (count) =>
  Array.from({ length: count }, (_, n) => ({
    title: `Finding ${n}`,
    severity: 'minor',
    description: `Word ${n}. `.repeat(70),
  }));
const until = async (path, isDone) => {
  while (!isDone(await admin.get(path))) await sleep(200);
};
const FENCE = '\n\n```\nopen';
const awkward = {
  '30 KB of nested *': `${'*a '.repeat(5000)}b${' a*'.repeat(5000)}${FENCE}`,
  'a 900 KB list': `${'- item\n'.repeat(128_000)}${FENCE}`,
  '900 KB of nested quotes': `${'> '.repeat(450_000)}${FENCE}`,
  '900 KB of brackets': `${'['.repeat(900_000)}${FENCE}`,
};

async function exporting(description) {
  const pid = await project();
  await admin.post(`/api/finding/${pid}/create`, Array(4).fill({ title: 'Awkward', description }));
  for (const format of ['md', 'csv', 'sarif']) await admin.get(`/api/finding/${pid}/export?format=${format}`);
}

async function put(base, name, body) {
  const { id, url } = await admin.post(`${base}/create`, { name, size: Buffer.byteLength(body) });
  await fetch(url, { method: 'PUT', body });
  return `${base}/${id}`;
}

async function importing(name, body, pid?: string) {
  const path = await put(`/api/finding/${pid ?? (await project())}/import`, name, body);
  const reaches = (wanted) =>
    until(path, ({ status, error }) => {
      if (status === 'failed') throw new Error(error);
      return status === wanted;
    });
  await admin.post(`${path}/read`);
  await reaches('ready');
  await admin.post(`${path}/confirm`, {});
  await reaches('imported');
}

const large = await project();
let created = [];
const cases = {
  ...Object.fromEntries(
    Object.entries(awkward).map(([name, text]) => [`Export of ${name}`, () => exporting(text)]),
  ),
  'Create of 5,000 findings, twice, in a large project': async () => {
    for (const _ of [1, 2]) {
      const path = `/api/finding/${large}/create`;
      created = (await admin.send('POST', path, drafts(5000), { 'Idempotency-Key': crypto.randomUUID() }))
        .body;
    }
    await until(`/api/search?q=${encodeURIComponent('Finding 4999')}`, ({ findings }) => findings.length > 1);
  },
  'Bulk edit of 1,000 in the large project': () =>
    admin.patch(
      `/api/finding/${large}/update`,
      created.slice(0, 1000).map(({ fid }) => ({ fid, severity: 'major' })),
    ),
  'List of the large project': () => admin.get(`/api/finding/${large}/list?limit=1000`),
  ...Object.fromEntries(
    ['json', 'csv', 'md', 'sarif'].map((format) => [
      `Export of the large project as ${format}`,
      () => admin.get(`/api/finding/${large}/export?format=${format}`),
    ]),
  ),
  'Import of 5,000 rows': () => importing('findings.csv', manyRows(5000)),
  'Import of 10,000 rows in 100 MB, twice': async () => {
    const [pid, rows] = [
      await project(),
      manyRows(10_000).replaceAll('It goes wrong. ', 'It goes wrong. '.repeat(21)),
    ];
    for (const _ of [1, 2]) await importing('findings.csv', rows, pid);
  },
  'Import of a 900 KB Markdown list': () =>
    importing('findings.md', `## Title\n\n${awkward['a 900 KB list']}`),
  'Merge of two edits to a 1 MB text': async () => {
    const path = `/api/report/${await project()}/update`;
    const lines = Array.from({ length: 90_000 }, (_, n) => `line ${n}`);
    const { rev } = await admin.patch(path, { summary: lines.join('\n') });
    for (const summary of [lines.with(5, 'mine'), lines.toReversed()])
      await admin.send('PATCH', path, { rev, summary: summary.join('\n') });
  },
  'Upload of 20,000 files': async () => {
    const files = Array.from({ length: 20_000 }, (_, n) => [
      `src/${n % 100}/C${n}.sol`,
      `contract C${n} { uint x = ${n}; }`,
    ]);
    const path = await put(
      `/api/project/${await project()}/upload`,
      'code.tar.gz',
      tarGzOf(Object.fromEntries(files)),
    );
    await admin.post(`${path}/complete`);
    await until(path, ({ status }) => ['fetched', 'failed'].includes(status));
  },
  'Permanent delete of a fork of the large project': async () => {
    const { pid } = await admin.post(`/api/project/${large}/fork`, {});
    await until(`/api/project/${pid}`, ({ busy }) => !busy);
    for (const _ of [1, 2]) await admin.delete(`/api/project/${pid}/delete`);
    while ((await admin.send('POST', '/api/project/create', { pid, name: 'Again' })).status !== 200)
      await sleep(500);
  },
  // Last, since its files go on rendering.
  'Report version of the large project': async () => {
    await admin.post(`/api/report/${large}/version/create`, {});
    await sleep(5000);
  },
};

try {
  for (const [name, run] of Object.entries(cases)) {
    if (!name.includes(process.argv[2] ?? '')) continue;
    await worstSoFar();
    await run();
    const { waited, computed } = await worstSoFar();
    console.log(
      `${name}: a save waited ${held(waited, MOST_SECONDS)} s, while the server computed for ${computed.toFixed(2)} s`,
    );
  }
} finally {
  await colleague.terminate();
  await server.stop();
  await rm(data, { recursive: true });
}
