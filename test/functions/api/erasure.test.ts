import { randomUUID } from 'node:crypto';
import { afterEach, describe, expect, test } from 'vitest';
import { sweepPurged } from '#functions/services/projects/purge.ts';
import { projects } from '#functions/store/projects.ts';
import { useAssay } from '#test/support/assay.ts';
import { smallRepository } from '#test/support/samples.ts';

let holds = {};
afterEach(() => {
  holds = {};
});

/** Stops the first call of `part` that `matches`, until `release`. */
function hold(part, matches) {
  let release;
  const released = new Promise((resolve) => {
    release = resolve;
  });
  const reached = new Promise((resolve) => {
    holds[part] = (...call) => {
      if (!matches(...call)) return;
      holds[part] = undefined;
      resolve();
      return released;
    };
  });
  return { reached, release };
}

const assay = useAssay({
  intercept: (host) => ({
    ...host,
    db: { send: async (command) => (await holds.db?.(command.input)) ?? host.db.send(command) },
    blobs: {
      ...host.blobs,
      putFile: async (...call) => (await holds.blob?.(...call)) ?? host.blobs.putFile(...call),
    },
  }),
});

async function purge(pid) {
  await assay.admin.delete(`/api/project/${pid}/delete?permanent=false`);
  await assay.admin.delete(`/api/project/${pid}/delete?permanent=true`);
  await expect.poll(() => projects.get(assay.host, { pid }), { timeout: 60_000 }).toBeUndefined();
}

const blobsOf = async (pid) => [
  ...(await assay.host.blobs.list('uploads', `${pid}/`)),
  ...(await assay.host.blobs.list('sources', `client-projects/upload/${pid}/`)),
];

describe('no writer outlives a purge', () => {
  test.each([
    ['before the pid is taken again', false],
    ['after', true],
  ])('a create that goes on %s stores nothing', async (_, isTakenFirst) => {
    const { pid } = await assay.createProject({ pid: randomUUID() });
    const { reached, release } = hold('db', ({ TransactItems }) => TransactItems?.length > 50);
    const drafts = Array.from({ length: 200 }, () => ({ title: 'Secret' }));
    const creating = assay.auditor.send('POST', `/api/finding/${pid}/create`, drafts);
    await reached;
    await purge(pid);
    const take = () => assay.outsider.post('/api/project/create', { pid, name: 'Mine now' });
    if (isTakenFirst) await take();
    release();
    await creating;
    await assay.idle();
    if (!isTakenFirst) await take();

    expect(await assay.outsider.get(`/api/finding/${pid}/list`)).toEqual([]);
    await assay.outsider.post(`/api/comment/${pid}/create`, { text: 'The new project works' });
    await sweepPurged(assay.host);
    expect(await assay.outsider.get(`/api/comment/${pid}/list`)).toHaveLength(1);
  });

  test('a pack that was being unpacked is taken back', async () => {
    const { pid } = await assay.createProject();
    const { reached, release } = hold('blob', (bucket) => bucket === 'sources');
    const uploading = assay.upload(pid, smallRepository()).catch(() => 'gone');
    await reached;
    await purge(pid);
    release();
    expect(await uploading).toBe('gone');
    expect(await blobsOf(pid)).toEqual([]);
  });

  test('an upload URL from before it takes nothing, and what reaches S3 all the same is swept', async () => {
    const { pid } = await assay.createProject();
    const { url, id } = await assay.auditor.post(`/api/project/${pid}/upload/create`, {
      name: 'a.sol',
      size: 4,
    });
    await purge(pid);
    expect((await fetch(url, { method: 'PUT', body: 'code' })).status).toBe(404);
    expect(await blobsOf(pid)).toEqual([]);

    await assay.host.blobs.put('uploads', `${pid}/${id}`, 'code');
    await assay.host.blobs.put(
      'sources',
      `client-projects/upload/${pid}/a.sol/${'0'.repeat(64)}/pack`,
      'code',
    );
    await sweepPurged(assay.host);
    expect(await blobsOf(pid)).toEqual([]);
  });
});
