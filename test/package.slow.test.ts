import { execFile } from 'node:child_process';
import { mkdir, mkdtemp, readdir, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { lockboxFiles } from '#test/e2e/support/lockbox.ts';
import { launch } from '#test/e2e/support/server.ts';
import { httpAs } from '#test/support/assay.ts';
import { pdfText } from '#test/support/pdf.ts';

const scratch = await mkdtemp(join(tmpdir(), 'assay-package-'));
const at = (...names) => join(scratch, ...names);
const run = (cwd, command, ...args) => promisify(execFile)(command, args, { cwd, maxBuffer: 2 ** 26 });

beforeAll(async () => {
  await run(scratch, 'git', 'clone', '--quiet', process.cwd(), 'clone');
  for (const [path, content] of Object.entries(lockboxFiles)) {
    await mkdir(dirname(at(path)), { recursive: true });
    await writeFile(at(path), content);
  }
});
afterAll(() => rm(scratch, { recursive: true }));

/** Each installs the last commit, and gives the command's path. */
const ways = {
  async tarball() {
    await run(at('clone'), 'npm', 'pack');
    const tarball = (await readdir(at('clone'))).find((name) => name.endsWith('.tgz'));
    await run(scratch, 'npm', 'install', '--global', '--prefix', at('global'), at('clone', tarball));
    return at('global/bin/assay');
  },
  async 'git URL'() {
    await run(scratch, 'npm', 'install', '--global', '--prefix', at('from-git'), `git+file://${at('clone')}`);
    return at('from-git/bin/assay');
  },
};

test.each(Object.keys(ways))('installed from a %s, the command takes code to a PDF', async (way) => {
  const assay = await ways[way]();
  const server = await launch(at(`${way}-data`), '0', {}, ['--empty'], [assay]);
  onTestFinished(() => server.stop());
  expect(await (await fetch(server.url)).text()).toContain('<div id="root">');

  const { token } = await httpAs(() => server.url).post('/api/auth/local', { email: 'admin@example.com' });
  const admin = httpAs(() => server.url, token);
  await admin.patch('/api/firm/update', { pausedChecks: ['slither'] });
  const { pid } = await admin.post('/api/project/create', { name: 'Lockbox' });
  await run(scratch, assay, 'push', 'lockbox', '--project', pid, '--url', server.url, '--token', token);
  const outcomes = async () =>
    (await admin.get(`/api/task/project/${pid}`)).map(({ status, error }) => error ?? status);
  await expect
    .poll(async () => new Set(await outcomes()), { timeout: 600_000, interval: 1000 })
    .toEqual(new Set(['STOPPED']));

  const { fid, title } = (await admin.get(`/api/finding/${pid}/list`)).find(({ swc }) =>
    swc?.includes('SWC-107'),
  );
  await admin.patch(`/api/finding/${pid}/${fid}/update`, { triage: { status: 'valid' } });
  const { version } = await admin.post(`/api/report/${pid}/version/create`, {});
  const download = () => admin.send('GET', `/api/report/${pid}/version/${version}/export?format=pdf`);
  await expect.poll(async () => (await download()).status, { timeout: 120_000, interval: 500 }).toBe(200);
  expect((await pdfText((await download()).body)).join()).toContain(title.slice(0, 10));
});
