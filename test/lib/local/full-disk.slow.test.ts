import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { statfsSync } from 'node:fs';
import { rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { startLocalAssay } from '#lib/local/host.ts';
import { durableWriter, openLevel } from '#lib/local/level.ts';
import { httpAs } from '#test/support/assay.ts';
import { refusal } from '#test/support/samples.ts';
import { scratchFolder } from './scratch.ts';

/** A real 40 MB file system, which a process of ours mounts in a namespace of its own. */
async function smallDisk() {
  const point = await scratchFolder();
  const script = 'mount -t tmpfs -o size=40m tmpfs "$0" && echo mounted && cat';
  const holder = spawn('unshare', ['--map-root-user', '--mount', 'sh', '-c', script, point], {
    stdio: ['pipe', 'pipe', 'inherit'],
  });
  onTestFinished(() => void holder.stdin.end());
  await Promise.race([
    once(holder.stdout, 'data'),
    once(holder, 'exit').then(() => Promise.reject(new Error('unshare failed'))),
  ]);
  const folder = `/proc/${holder.pid}/root${point}`;
  const filler = join(folder, 'filler');
  return {
    folder,
    fill(leaving = 0) {
      const { bavail, bsize } = statfsSync(folder);
      return writeFile(filler, Buffer.alloc(bavail * bsize - leaving));
    },
    free: () => rm(filler),
  };
}

const onLinux = test.runIf(process.platform === 'linux');

onLinux('a full disk refuses writes, serves reads, and loses nothing', async () => {
  const disk = await smallDisk();
  const start = () =>
    startLocalAssay({ port: 0, dataFolder: join(disk.folder, 'data'), webFolder: '', environment: {} });
  let local = await start();
  onTestFinished(() => local.close());
  const { token } = await httpAs(() => local.origin).post('/api/auth/local', { email: 'admin@example.com' });
  const admin = httpAs(() => local.origin, token);
  const { pid } = await admin.post('/api/project/create', { name: 'Full' });
  const add = (title, description) =>
    admin.send('POST', `/api/finding/${pid}/create`, { title, description });
  const titles = async () => (await admin.get(`/api/finding/${pid}/list`)).map(({ title }) => title);
  await add('Before');
  await local.queues.idle();

  await disk.fill();
  expect(await add('In a row')).toMatchObject(refusal(507, 'disk is full'));
  expect(await add('In a blob', 'Long. '.repeat(10_000))).toMatchObject(refusal(507, 'disk is full'));
  expect(await titles()).toEqual(['Before']);

  await disk.free();
  await add('After');
  await local.queues.idle();
  await local.close();
  local = await start();
  expect(await titles()).toEqual(['Before', 'After']);
});

onLinux('writes that follow one which the disk cut short survive a restart', async () => {
  const disk = await smallDisk();
  const level = await openLevel(join(disk.folder, 'level'));
  const write = durableWriter(level, 0);
  const put = (key, value = key) => write([{ type: 'put', key, value }]);
  await put('before');
  await disk.fill(8192);
  await expect(put('torn', 'x'.repeat(20_000))).rejects.toThrow('No space left');
  await disk.free();
  await put('after');

  await level.close();
  await level.open();
  expect(await level.keys().all()).toEqual(['after', 'before']);
  await level.close();
});
