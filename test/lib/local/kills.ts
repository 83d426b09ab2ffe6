import { setTimeout as sleep } from 'node:timers/promises';
import { expect, onTestFinished } from 'vitest';
import { checkIds } from '#shared/catalogue/checks.ts';
import { launch } from '#test/e2e/support/server.ts';
import { httpAs } from '#test/support/assay.ts';
import { scratchFolder } from './scratch.ts';

const BATCH = 60;

/** Kills Assay under mixed writes, and expects nothing lost, torn or left undone. Gives the number of writes. */
export async function expectToSurvive(kills) {
  const data = await scratchFolder();
  const start = () => launch(data, '0', {}, ['--empty']);
  let server = await start();
  onTestFinished(() => server.stop());
  const { token } = await httpAs(() => server.url).post('/api/auth/local', { email: 'admin@example.com' });
  const admin = httpAs(() => server.url, token);
  await admin.patch('/api/firm/update', { pausedChecks: checkIds });
  for (const pid of ['single', 'batches', 'edited', 'uploads'])
    await admin.post('/api/project/create', { pid, name: pid });
  const all = async (path) => {
    const items = [];
    for (let cursor = ''; cursor !== null; ) {
      const { body, headers } = await admin.send('GET', `${path}?limit=1000${cursor && `&cursor=${cursor}`}`);
      items.push(...body);
      cursor = headers.get('x-next-cursor');
    }
    return items;
  };

  const writers = {
    finding: (stamp) => admin.post('/api/finding/single/create', { title: stamp }),
    // More than one transaction holds, so a worker must finish it.
    batch: (stamp) => admin.post('/api/finding/batches/create', Array(BATCH).fill({ title: stamp })),
    edit: (stamp) => admin.patch('/api/project/edited/update', { notes: stamp }),
    project: (stamp) => admin.post('/api/project/create', { pid: stamp, name: stamp }),
    async upload(stamp) {
      const code = `contract C { string s = "${stamp}"; }`;
      const { id, url } = await admin.post('/api/project/uploads/upload/create', {
        name: 'C.sol',
        size: code.length,
      });
      await fetch(url, { method: 'PUT', body: code });
      await admin.post(`/api/project/uploads/upload/${id}/complete`);
      uploads.push(id);
    },
  };
  const uploads = [];
  const kinds = Object.keys(writers);
  const acknowledged = Object.fromEntries(kinds.map((kind) => [kind, []]));

  for (let round = 0; round < kills; round++) {
    let isDying = false;
    let onFirst;
    const first = new Promise((resolve) => (onFirst = resolve));
    const working = Object.entries(writers).map(async ([kind, write]) => {
      for (let count = 0; !isDying; count++) {
        const stamp = `${kind}-${round}-${count}`;
        try {
          await write(stamp);
        } catch (error) {
          if (isDying && error instanceof TypeError) return;
          throw error;
        }
        acknowledged[kind].push(stamp);
        // Each kind has its turn to get one through, however slow the machine.
        if (kind === kinds[round % kinds.length]) onFirst();
        // A project holds only so many sources.
        if (kind === 'upload') await sleep(1000);
      }
    });
    await Promise.race([first, ...working]);
    await sleep((round * 37) % 600);
    isDying = true;
    await Promise.all([server.stop('SIGKILL'), ...working]);
    server = await start();
  }

  const until = (look) => expect.poll(look, { timeout: 300_000, interval: 1000 });
  const logOf = (pid) => all(`/api/log/activity/project/${pid}`);
  const titles = (await all('/api/finding/single/list')).map(({ title }) => title);
  expect(titles).toEqual(expect.arrayContaining(acknowledged.finding));
  expect(
    (await logOf('single'))
      .filter(({ type }) => type === 'finding')
      .map(({ title }) => title)
      .sort(),
  ).toEqual(titles.sort());

  const batchCount = (await logOf('batches')).filter(({ type }) => type === 'finding').length;
  await until(async () => (await all('/api/finding/batches/list')).length).toBe(batchCount * BATCH);
  const batched = (await all('/api/finding/batches/list')).map(({ title }) => title);
  expect([...new Set(batched)]).toEqual(expect.arrayContaining(acknowledged.batch));
  expect(new Set(batched).size).toBe(batchCount);

  const notes = (await logOf('edited')).flatMap(({ changes = [] }) =>
    changes.filter(({ field }) => field === 'notes'),
  );
  expect(notes.map((change) => change.new)).toEqual(expect.arrayContaining(acknowledged.edit));
  expect(notes.slice(0, -1).map(({ prev }) => prev)).toEqual(notes.slice(1).map((change) => change.new));
  expect((await admin.get('/api/project/edited')).notes).toBe(notes[0].new);

  expect((await all('/api/project/list')).map(({ pid }) => pid)).toEqual(
    expect.arrayContaining(acknowledged.project),
  );
  for (const id of uploads)
    await until(async () => (await admin.get(`/api/project/uploads/upload/${id}`)).status).toBe('fetched');
  return Object.values(acknowledged).flat().length;
}
