import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { backUp } from '#lib/backup/back-up.ts';
import { openFolder } from '#lib/backup/local.ts';
import { inspect, restore } from '#lib/backup/restore.ts';
import { startLocalAssay } from '#lib/local/host.ts';
import { httpAs, useAssay } from '#test/support/assay.ts';
import { smallRepository } from '#test/support/samples.ts';

// It is backed up as a stage is: while it runs, and with messages in a queue that the backup can't read.
const assay = useAssay({
  intercept: (host) => ({
    ...host,
    backedUpLive: true,
    queues: { send: async (queue, ...rest) => queue === 'sources' || host.queues.send(queue, ...rest) },
  }),
});

test('a backup of a busy stage restores to a state that existed, with the work that was queued', async () => {
  const { pid } = await assay.createProject();
  const upload = await assay.upload(pid, smallRepository());
  let saves = 0;
  async function save() {
    const title = `Save ${++saves}`;
    await assay.auditor.post(`/api/finding/${pid}/create`, { title });
    await assay.auditor.patch(`/api/report/${pid}/update`, { summary: `${title} `.repeat(6000) });
  }
  await save();

  // Someone saves in the middle of each pass, after the findings have been read and before the log is.
  let waiting: Promise<void> | undefined;
  let isPaused = false;
  async function* rows(table) {
    if (table === 'projects-changelogs' && !isPaused) await save();
    if (table === 'projects-changelogs' && isPaused) waiting ??= save();
    yield* assay.rows(table);
  }
  const file = join(assay.folder, 'live.tar.gz');
  await backUp({ name: 'The stage', host: assay.host, rows }, file, () => {
    isPaused = true;
  });
  await waiting;
  expect(await assay.auditor.get(`/api/finding/${pid}/list`)).toHaveLength(4);

  const dataFolder = join(assay.folder, 'restored');
  const into = await openFolder(dataFolder, { create: true });
  await restore(into, await inspect(file)).finally(into.close);
  const local = await startLocalAssay({ port: 0, dataFolder, webFolder: '', environment: {} });
  onTestFinished(local.close);
  const { get } = httpAs(() => local.origin, assay.auditor.token);
  const titles = ['Save 1', 'Save 2', 'Save 3'];
  expect((await get(`/api/finding/${pid}/list`)).map(({ title }) => title)).toEqual(titles);
  const log = await get(`/api/log/activity/project/${pid}?type=finding`);
  expect(log.map(({ title }) => title).reverse()).toEqual(titles);
  expect((await get(`/api/report/${pid}`)).summary).toMatch(/^Save 3/);
  await expect
    .poll(async () => (await get(`/api/project/${pid}/upload/${upload.id}`)).status, { timeout: 60_000 })
    .toBe('fetched');
});
