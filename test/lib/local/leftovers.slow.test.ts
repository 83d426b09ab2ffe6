import { randomBytes } from 'node:crypto';
import { chmod, readdir, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { launch } from '#test/e2e/support/server.ts';
import { tarGzOf } from '#test/support/archives.ts';
import { httpAs } from '#test/support/assay.ts';
import { scratchFolder } from './scratch.ts';

test("a kill leaves no client's code in the temporary folder past the next start, and data is its owner's", async () => {
  const [data, temporary] = [await scratchFolder(), await scratchFolder()];
  await chmod(data, 0o755);
  const start = () => launch(data, '0', { TMPDIR: temporary }, ['--empty']);
  let server = await start();
  onTestFinished(() => server.stop());
  const { token } = await httpAs(() => server.url).post('/api/auth/local', { email: 'admin@example.com' });
  const admin = httpAs(() => server.url, token);
  const { pid } = await admin.post('/api/project/create', { name: 'Secret' });
  const files = Array.from({ length: 3000 }, (_, index) => [
    `C${index}.sol`,
    `// ${randomBytes(2000).toString('hex')}`,
  ]);
  const body = tarGzOf(Object.fromEntries(files));
  const { id, url } = await admin.post(`/api/project/${pid}/upload/create`, {
    name: 'a.tar.gz',
    size: body.length,
  });
  await fetch(url, { method: 'PUT', body });
  void admin.send('POST', `/api/project/${pid}/upload/${id}/complete`).catch(() => undefined);

  const unpacking = async () =>
    (await readdir(temporary, { recursive: true }).catch(() => [])).filter((name) =>
      /\/(upload|pack)$/.test(name),
    );
  await expect.poll(unpacking, { interval: 5, timeout: 60_000 }).not.toEqual([]);
  await server.stop('SIGKILL');
  const left = await unpacking();
  expect(left).not.toEqual([]);

  server = await start();
  expect((await unpacking()).filter((name) => left.includes(name))).toEqual([]);
  for (const name of ['', ...(await readdir(join(data, 'tables'))).map((file) => `tables/${file}`)])
    expect((await stat(join(data, name))).mode & 0o077, name).toBe(0);
});
