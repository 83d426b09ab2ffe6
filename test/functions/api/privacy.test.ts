import { describe, expect, test } from 'vitest';
import { migrate } from '#functions/services/installation/migrate.ts';
import { activities, activityOfProject, newActivity } from '#functions/store/activity.ts';
import { attachments } from '#functions/store/attachments.ts';
import { write } from '#functions/store/commit.ts';
import { allOf } from '#functions/store/entity.ts';
import { formats } from '#functions/store/format.ts';
import { getPortal } from '#functions/store/portal.ts';
import { useAssay } from '#test/support/assay.ts';
import { refusal } from '#test/support/samples.ts';

const assay = useAssay();
const INSIDE = 'zq-inside';
const text = (value) => (Buffer.isBuffer(value) ? String(value) : JSON.stringify(value));
const logOf = (pid, by = 'auditor') => assay[by].get(`/api/log/activity/project/${pid}`);
const comment = (pid, body) => assay.auditor.post(`/api/comment/${pid}/create`, body);

async function contactOf(pid) {
  const { token } = await assay.bd.post(`/api/portal/${pid}/link/create`, { email: 'kim@client.example' });
  const client = assay.with(token);
  return { ...client, view: () => client.get(`/api/portal/${pid}/view`) };
}

describe('comments', () => {
  test("a deleted one's words leave the log, in all their wordings, and the others' stay", async () => {
    const { pid } = await assay.createProject();
    const { id } = await comment(pid, { text: `First ${INSIDE}` });
    await comment(pid, { text: 'An answer', parent: id });
    await assay.auditor.post(`/api/comment/${pid}/by/${id}/update`, { text: `Second ${INSIDE}` });
    await assay.auditor.post(`/api/comment/${pid}/by/${id}/delete`);

    expect(text(await allOf(activityOfProject(assay.host, pid)))).not.toContain(INSIDE);
    const titles = (await logOf(pid)).filter(({ type }) => type === 'comment').map(({ title }) => title);
    expect(titles).toEqual(['Deleted comment', 'Deleted comment', 'An answer', 'Deleted comment']);
  });

  test('the portal shows a published one as corrected, and keeps no copy of a deleted one', async () => {
    const { pid } = await assay.createProject();
    await assay.auditor.post(`/api/report/${pid}/version/create`, {});
    const [{ id }] = await assay.auditor.post(`/api/report/${pid}/version/1/comment`, [{ text: INSIDE }]);
    await assay.auditor.post(`/api/report/${pid}/version/1/portal/publish`, [{ id }]);
    const client = await contactOf(pid);
    await assay.auditor.post(`/api/comment/${pid}/by/${id}/update`, { text: 'Corrected' });
    expect((await client.view()).comments).toMatchObject([{ text: 'Corrected' }]);
    await assay.auditor.post(`/api/comment/${pid}/by/${id}/delete`);
    expect(text(await getPortal(assay.host, pid))).not.toContain(INSIDE);
  });

  test("a client's new message reopens a resolved thread", async () => {
    const { pid } = await assay.createProject();
    const { fid } = await assay.auditor.post(`/api/finding/${pid}/create`, { title: 'Stale price' });
    await assay.auditor.post(`/api/portal/${pid}/findings/publish`, [{ fid }]);
    const client = await contactOf(pid);
    const { id } = await client.post(`/api/portal/${pid}/reply`, { fid, text: 'Why?' });
    await assay.auditor.post(`/api/comment/${pid}/by/${id}/update`, { resolved: true });
    await client.post(`/api/portal/${pid}/reply`, { fid, parent: id, text: 'It is still there' });
    expect(await assay.auditor.get(`/api/comment/${pid}/list`)).toMatchObject([
      { id, resolved: false },
      { parent: id },
    ]);
  });
});

test("the portal has each of a split finding's ids", async () => {
  const { pid } = await assay.createProject();
  const locations = ['Pair.sol', 'Vault.sol'].map((file) => ({ file, start: { line: 1 }, end: { line: 1 } }));
  const { fid } = await assay.auditor.post(`/api/finding/${pid}/create`, {
    title: 'Twice',
    split: true,
    locations,
  });
  await assay.auditor.post(`/api/report/${pid}/version/create`, {});
  await assay.auditor.post(`/api/portal/${pid}/findings/publish`, [{ fid }]);
  expect((await (await contactOf(pid)).view()).findings).toMatchObject([{ ids: ['PAI-01', 'VAU-01'] }]);
});

test('a deleted attachment is served to nobody, not even by a URL from before', async () => {
  const { pid } = await assay.createProject();
  const base = `/api/report/${pid}/attachments`;
  const { id, url } = await assay.auditor.post(`${base}/create`, { name: 'keys.txt', size: INSIDE.length });
  await fetch(url, { method: 'PUT', body: INSIDE });
  await assay.auditor.post(`${base}/${id}/complete`);
  const { fid } = await assay.auditor.post(`/api/finding/${pid}/create`, {
    title: 'Keys',
    description: `[keys](attachment:${id})`,
  });
  await assay.auditor.post(`/api/portal/${pid}/findings/publish`, [{ fid }]);
  const client = await contactOf(pid);
  const signed = await assay.host.blobs.downloadUrl('reports', `${pid}/attachments/${id}`);
  const statuses = async () => [
    (await assay.auditor.send('GET', `${base}/${id}`)).status,
    (await client.send('GET', `/api/portal/${pid}/file?attachment=${id}`)).status,
    (await fetch(signed)).status,
  ];
  expect(await statuses()).toEqual([200, 200, 200]);
  await assay.auditor.delete(`${base}/${id}/delete`);
  expect(await statuses()).toEqual([404, 404, 404]);
});

test("exports and a version's JSON hold internal notes only when asked to", async () => {
  const { pid } = await assay.createProject({ notes: INSIDE, hubspot: [INSIDE] });
  const [{ fid }] = await assay.auditor.post(`/api/finding/${pid}/create`, [
    {
      title: 'Stale price',
      notes: INSIDE,
      context: INSIDE,
      shorthand: INSIDE,
      violations: { 'privilege+minor+': INSIDE },
      triage: { status: 'valid', reasons: [INSIDE] },
    },
    { title: INSIDE, type: 'note' },
  ]);
  const review = { 'reviewer@example.com': { status: 'approved', note: INSIDE } };
  await assay.reviewer.patch(`/api/finding/${pid}/${fid}/update`, { review });
  await assay.auditor.post(`/api/report/${pid}/version/create`, {});

  const exports = ['json', 'csv', 'md', 'sarif'].map(
    (format) => `/api/finding/${pid}/export?format=${format}`,
  );
  for (const path of [...exports, `/api/report/${pid}/version/1/export?format=json`]) {
    const plain = text(await assay.bd.get(path));
    expect(plain, path).toContain('Stale price');
    expect(plain, path).not.toContain(INSIDE);
    expect(text(await assay.bd.get(`${path}&internal=true`)), path).toContain(INSIDE);
  }
});

describe("a project's creator", () => {
  const sees = async (pid) => [
    (await assay.outsider.send('GET', `/api/project/${pid}`)).status === 200,
    (await assay.outsider.get('/api/project/list')).some((project) => project.pid === pid),
  ];

  test('can be taken off by a lead alone, and then cannot come back by themselves', async () => {
    const { pid } = await assay.createProject({}, 'outsider');
    const update = (by, body) => assay[by].send('PATCH', `/api/project/${pid}/update`, body);
    expect(await update('auditor', { creatorRemoved: true })).toMatchObject(refusal(403, 'lead'));
    expect(await update('lead', { creatorRemoved: true })).toMatchObject({
      body: { creator: 'outsider@example.com' },
    });
    expect(await sees(pid)).toEqual([false, false]);
    expect((await update('outsider', { assignees: ['outsider@example.com'] })).status).toBe(403);
    await update('lead', { creatorRemoved: false });
    expect(await sees(pid)).toEqual([true, true]);
  });

  test('is off once a lead takes them out of their last role', async () => {
    const { pid } = await assay.createProject(
      { assignees: ['outsider@example.com', 'auditor@example.com'] },
      'outsider',
    );
    await assay.lead.patch(`/api/project/${pid}/update`, { assignees: ['auditor@example.com'] });
    expect(await sees(pid)).toEqual([false, false]);
  });
});

test("a fork's activity names the other project only to those who can open it", async () => {
  const base = await assay.createProject({ name: 'Alpha' });
  const newProject = { name: 'Beta', assignees: ['outsider@example.com'] };
  const fork = await assay.admin.post(`/api/project/${base.pid}/fork`, { newProject });
  const forking = async (pid, by) => (await logOf(pid, by)).find(({ action }) => action === 'fork');
  expect(text(await logOf(base.pid, 'auditor'))).not.toMatch(new RegExp(`Beta|${fork.pid}`));
  expect((await forking(fork.pid, 'outsider')).details).toBe('Forked from another project');
  expect((await forking(fork.pid, 'admin')).details).toBe('Forked from Alpha');
  expect((await forking(base.pid, 'admin')).details).toBe('Forked to Beta');
});

test('someone with a project whitelist learns of no other client or project', async () => {
  const add = (name) => assay.bd.post('/api/client/create', { name, notes: `Of ${name}` });
  const [own, other] = [await add('Own Co'), await add('Other Co')];
  await assay.bd.patch(`/api/client/${other.id}/update`, { notes: 'More on Other Co' });
  const { pid } = await assay.createProject({
    name: 'Mine',
    client: 'Own Co',
    assignees: ['auditor2@example.com'],
  });
  await assay.createProject({ name: 'Merger', abbreviation: 'MRG', client: 'Other Co' });
  await assay.admin.patch('/api/admin/user/auditor2@example.com/update', { onlyProjects: [pid], bd: true });
  const { send, get } = assay.auditor2;

  expect(await get('/api/client/list')).toMatchObject([{ id: own.id, notes: 'Of Own Co' }]);
  for (const part of ['', '/projects', '/quotes'])
    expect((await send('GET', `/api/client/${other.id}${part}`)).status).toBe(404);
  expect(text(await assay.auditor.get('/api/log/activity/changelog'))).toContain('Other Co');
  expect(text(await get('/api/log/activity/changelog'))).not.toContain('Other Co');
  expect(await get('/api/project/check?name=Merger&abbreviation=MRG')).toEqual({
    name: false,
    abbreviation: false,
  });
  expect((await get('/api/project/check?name=Mine')).name).toBe(true);
  expect((await send('PATCH', `/api/project/${pid}/update`, { client: 'Other Co' })).status).toBe(403);
  expect((await send('POST', '/api/client/create', { name: 'Other Co' })).status).toBe(403);
});

test('the upgrade erases what format 1 kept of deleted things', async () => {
  const { pid } = await assay.createProject();
  await comment(pid, { text: 'Kept, reworded' });
  const old = (entry, age) =>
    activities.put(
      newActivity(
        { pid, user: 'auditor@example.com', type: 'comment', action: 'create', ...entry },
        Date.now() - age,
      ),
    );
  await assay.host.blobs.put('reports', `${pid}/attachments/a`, INSIDE);
  await write(assay.host, [
    old({ title: 'Kept' }, 9000),
    old(
      {
        title: 'Kept, reworded',
        action: 'update',
        changes: [{ field: 'text', prev: 'Kept', new: 'Kept, reworded' }],
      },
      8000,
    ),
    old({ title: INSIDE }, 7000),
    old({ title: INSIDE, action: 'delete' }, 6000),
    old({ title: 'Audit', type: 'project', action: 'fork', details: `Forked to ${INSIDE}` }, 5000),
    attachments.put({ pid, id: 'a', name: 'a', status: 'removed', rev: 3 }),
    formats.put({ version: 1 }),
  ]);
  await migrate(assay.host);

  const log = await allOf(activityOfProject(assay.host, pid));
  expect(text(log)).not.toContain(INSIDE);
  expect(log.filter(({ title }) => title.startsWith('Kept'))).toHaveLength(3);
  expect(await assay.host.blobs.list('reports', `${pid}/`)).toEqual([]);
});
