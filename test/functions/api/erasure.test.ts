import { randomBytes, randomUUID } from 'node:crypto';
import { readdir, readFile, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { afterEach, describe, expect, test } from 'vitest';
import { sweepPurged } from '#functions/services/projects/purge.ts';
import { projects } from '#functions/store/projects.ts';
import { backUp } from '#lib/backup/back-up.ts';
import { openFolder } from '#lib/backup/local.ts';
import { findingDefaults } from '#shared/domain/findings/finding.ts';
import { tarGzOf } from '#test/support/archives.ts';
import { useAssay } from '#test/support/assay.ts';
import { requestQuote, TO_ONBOARDED } from '#test/support/quotes.ts';
import { refusal, smallRepository } from '#test/support/samples.ts';
import { runnerOf, scriptedLauncher } from '#test/support/scripted-runner.ts';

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

const launcher = scriptedLauncher();
const assay = useAssay({
  intercept: (host) => ({
    ...host,
    launcher,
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

describe('what is erased is in no file', () => {
  /** Random, so that LevelDB's compression leaves it whole. */
  const newMarker = () => randomBytes(12).toString('hex');
  const codeWith = (marker) => tarGzOf({ 'Vault.sol': `contract Vault { string key = "${marker}"; }` });
  const data = () => join(assay.folder, 'data');

  async function filesWith(marker) {
    const found = [];
    for (const name of await readdir(data(), { recursive: true })) {
      const bytes = await readFile(join(data(), name)).catch(() => '');
      if (bytes.includes(marker)) found.push(name);
    }
    return found;
  }

  async function expectGone(marker) {
    await assay.idle();
    expect(await filesWith(marker)).toEqual([]);
    const file = join(assay.folder, 'backup.tar.gz');
    await assay.restart({
      async whileDown() {
        const folder = await openFolder(data(), { create: false });
        await backUp(folder, file).finally(folder.close);
      },
    });
    expect(gunzipSync(await readFile(file)).includes(marker)).toBe(false);
    expect([(await stat(file)).mode & 0o077, (await stat(data())).mode & 0o077]).toEqual([0, 0]);
  }

  async function uploadToQuote(qid, marker) {
    const bytes = codeWith(marker);
    const { id, url } = await assay.bd.post(`/api/quote/${qid}/upload/create`, {
      name: 'code.tar.gz',
      size: bytes.length,
    });
    await fetch(url, { method: 'PUT', body: bytes });
    await assay.bd.post(`/api/quote/${qid}/upload/${id}/complete`);
    await assay.idle();
    return (await assay.bd.get(`/api/quote/${qid}/upload/${id}`)).sid;
  }

  test("a purged project's texts, and its code, also in the quote that it was made from", async () => {
    const marker = newMarker();
    const { qid } = await requestQuote(assay, {}, TO_ONBOARDED);
    await uploadToQuote(qid, marker);
    const { pid } = await assay.admin.post(`/api/quote/${qid}/convert`, {
      assignees: ['auditor@example.com'],
    });
    const keyed = { 'Idempotency-Key': marker };
    const { body } = await assay.auditor.send('POST', `/api/finding/${pid}/create`, { title: marker }, keyed);
    await assay.auditor.patch(`/api/finding/${pid}/${body.fid}/update`, { description: marker.repeat(2000) });
    await assay.auditor.patch(`/api/project/${pid}/update`, { notes: marker });
    await assay.auditor.post(`/api/comment/${pid}/create`, { text: `@bd ${marker}` });
    await assay.idle();
    expect((await filesWith(marker)).map((name) => name.split('/')[0])).toEqual(
      expect.arrayContaining(['tables', 'blobs']),
    );

    await purge(pid);
    await expectGone(marker);
  });

  test("a quote's code, which only a super-admin may erase", async () => {
    const marker = newMarker();
    const { qid } = await requestQuote(assay);
    const sids = [await uploadToQuote(qid, marker)];
    expect(await filesWith(marker)).not.toEqual([]);
    expect((await assay.lead.send('POST', `/api/quote/${qid}/code/erase`, { sids })).status).toBe(403);
    await assay.admin.post(`/api/quote/${qid}/code/erase`, { sids });
    expect(await assay.bd.get(`/api/quote/${qid}`)).toMatchObject({ sources: [] });
    await expectGone(marker);
  });

  test('a source uploaded by mistake, with what a check made of it, once no fork holds it', async () => {
    const marker = newMarker();
    const { pid } = await assay.createProject();
    const { sid } = await assay.upload(pid, codeWith(marker));
    const fork = await assay.admin.post(`/api/project/${pid}/fork`, {});
    const [{ tid }] = await assay.auditor.post('/api/task/schedule', {
      pid,
      taskRequests: [{ checkId: 'solidity-rs', autoadd: true }],
    });
    await assay.idle();
    const erase = (from) => assay.admin.send('POST', `/api/project/${from}/code/erase`, { sids: [sid] });
    expect(await erase(pid)).toMatchObject(refusal(409, 'still running'));
    const locations = [{ file: `${sid}/Vault.sol`, start: { line: 1 }, end: { line: 1 } }];
    const hit = {
      ...findingDefaults,
      title: `Key ${marker}`,
      rule: 'key',
      swc: [],
      fingerprint: 'f',
      locations,
    };
    await runnerOf(assay, launcher.launches.at(-1)).finish(tid, { findings: [hit] });
    await assay.auditor.post(`/api/finding/${pid}/create`, { title: 'Our own', locations });
    expect(await assay.auditor.get(`/api/finding/${pid}/list`)).toHaveLength(2);
    const right = await assay.upload(pid, smallRepository());
    await assay.auditor.patch(`/api/project/${pid}/update`, { sources: [right.sid] });
    expect(await assay.admin.get(`/api/project/${pid}/code/list`)).toMatchObject([
      { sid: right.sid, listed: true },
      { sid, listed: false, alsoHeldBy: [{ pid: fork.pid }] },
    ]);

    await erase(pid);
    await assay.idle();
    expect((await assay.admin.get(`/api/source/${sid}?request=read&file=Vault.sol`)).content).toContain(
      marker,
    );
    await erase(fork.pid);
    await expectGone(marker);
    expect(await assay.auditor.get(`/api/finding/${pid}/list`)).toMatchObject([{ title: 'Our own' }]);
    expect(await assay.auditor.get(`/api/project/${pid}/scope`)).not.toEqual([]);
  });
});
