import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { mkdir, mkdtemp, readdir, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterEach, beforeEach, expect, test } from 'vitest';
import { programArguments } from '#functions/programs.ts';
import { demoUsers, httpAs } from '#test/support/assay.ts';

let folder;
const children = [];

beforeEach(async () => {
  folder = await mkdtemp(join(tmpdir(), 'assay-start-'));
});

afterEach(async () => {
  for (const { child } of children) child.kill();
  await Promise.all(children.splice(0).map(({ exited }) => exited));
  await rm(folder, { recursive: true, force: true });
});

/** Runs `assay start` until it is ready, or until it fails. */
async function start(data, ...flags) {
  const child = spawn(process.execPath, [
    ...programArguments('assay'),
    'start',
    '--port',
    '0',
    '--data',
    join(folder, data),
    ...flags,
  ]);
  const exited = once(child, 'close');
  children.push({ child, exited });
  let output = '';
  const ready = new Promise((resolve) => {
    for (const stream of [child.stdout, child.stderr]) {
      stream.on('data', (chunk) => {
        output += chunk;
        const origin = /^Assay is ready at (http:\/\/127\.0\.0\.1:\d+)$/m.exec(output)?.[1];
        if (origin) resolve({ origin, child, exited });
      });
    }
  });
  return Promise.race([ready, exited.then(([code]) => ({ code, output }))]);
}

async function adminOf({ origin }) {
  const { token } = await httpAs(() => origin).post('/api/auth/local', { email: 'admin@example.com' });
  return httpAs(() => origin, token);
}

test('a new folder gets the demo firm, once, and what was saved survives a kill', async () => {
  const first = await start('data', '--no-history');
  const admin = await adminOf(first);
  expect((await admin.get('/api/user/list')).map(({ email }) => email).sort()).toEqual(
    demoUsers.map((user) => `${user}@example.com`).sort(),
  );
  await admin.post('/api/project/create', { name: 'Mine' });
  const names = await admin.get('/api/project/list?fields=name,type');
  expect(new Set(names.map(({ type }) => type))).toEqual(new Set(['audit', 'pentest', 'incident']));

  first.child.kill('SIGKILL');
  await first.exited;
  const second = await start('data');
  expect(await httpAs(() => second.origin, admin.token).get('/api/project/list?fields=name,type')).toEqual(
    names,
  );
  second.child.kill('SIGTERM');
  expect((await second.exited)[0]).toBe(0);
});

test('--empty has only the super-admin, and a busy port or folder is refused with the way out', async () => {
  const running = await start('data', '--empty');
  const admin = await adminOf(running);
  expect(await admin.get('/api/admin/user/list')).toMatchObject([
    { email: 'admin@example.com', name: 'Admin', superadmin: true },
  ]);
  expect(await admin.get('/api/project/list')).toEqual([]);

  const { port } = new URL(running.origin);
  expect(await start('other', '--port', port)).toEqual({
    code: 1,
    output: expect.stringMatching(`^assay: Port ${port} is in use.*--port`),
  });
  expect(existsSync(join(folder, 'other'))).toBe(false);
  expect(await start('data')).toEqual({
    code: 1,
    output: expect.stringMatching(/^assay: The data folder .* is in use.*--data/),
  });
  expect(await admin.get('/api/project/list')).toEqual([]);
});

test.each([
  ['assay.json', '{"format": 999}', 'from a newer version of Assay'],
  ['assay.json', '{', 'is damaged'],
  ['thesis.docx', '', 'not an Assay data folder'],
])('leaves alone a folder with %s holding %s', async (name, content, reason) => {
  await mkdir(join(folder, 'data'));
  await writeFile(join(folder, 'data', name), content);
  expect(await start('data')).toEqual({ code: 1, output: expect.stringContaining(reason) });
  expect(await readdir(join(folder, 'data'))).toEqual([name]);
});
