import { expect, test } from 'vitest';
import { useAssay } from '#test/support/assay.ts';
import { refusal } from '#test/support/samples.ts';

const assay = useAssay();
const visit = { type: 'page', action: 'view', page: '/somewhere', duration: 12 };

test('every change is logged with who, when and old → new', async () => {
  const { pid } = await assay.createProject({ client: 'Old' });
  await assay.bd.patch(`/api/project/${pid}/update`, {
    client: 'New',
    status: 'ongoing',
    reason: 'Kick-off',
  });
  const { fid } = await assay.auditor.post(`/api/finding/${pid}/create`, {
    title: 'Flaw',
    severity: 'minor',
  });
  await assay.reviewer.patch(`/api/finding/${pid}/${fid}/update`, { severity: 'major' });
  await assay.lead.patch(`/api/report/${pid}/update`, { summary: 'Done' });

  const log = await assay.auditor.get(`/api/log/activity/project/${pid}`);
  expect(log).toMatchObject([
    {
      type: 'report',
      user: 'lead@example.com',
      details: null,
      changes: [{ field: 'summary', prev: '', new: 'Done' }],
    },
    {
      type: 'finding',
      subtype: 'severity',
      fid,
      user: 'reviewer@example.com',
      prev: 'minor',
      new: 'major',
      details: 'minor → major',
    },
    { type: 'finding', action: 'create', fid, title: 'Flaw' },
    {
      type: 'project',
      subtype: 'status',
      status: 'success',
      user: 'bd@example.com',
      details: 'scheduled → ongoing (Kick-off)',
    },
    { type: 'project', action: 'create', created: expect.any(Number) },
  ]);
  expect(log[3].changes).toContainEqual({ field: 'client', prev: 'Old', new: 'New' });
});

test('a pushed entry needs a context, and cannot set its actor or time', async () => {
  const { pid } = await assay.createProject();
  const push = (query, body = visit) => assay.auditor.send('POST', `/api/log/activity/push?${query}`, body);
  expect(await push('')).toMatchObject(refusal(400, 'Unknown Context'));
  expect((await push('user=lead@example.com')).status).toBe(403);

  await push(`pid=${pid}`, { ...visit, user: 'lead@example.com', created: 1, pushed: false });
  const [entry] = await assay.lead.get(`/api/log/activity/project/${pid}`);
  expect(entry).toMatchObject({
    ...visit,
    user: 'auditor@example.com',
    status: 'success',
    details: null,
    pushed: true,
  });
  expect(entry.created).toBeGreaterThan(1);
});

test('a pushed entry keeps its extra fields, and may have nulls and `result`', async () => {
  const { pid } = await assay.createProject();
  const push = (body) => assay.auditor.send('POST', `/api/log/activity/push?pid=${pid}&fid=17`, body);
  await push({ ...visit, result: 'error', title: null, reason: null, tab: { open: 2 }, changes: [] });
  const [entry] = await assay.auditor.get(`/api/log/activity/project/${pid}`);
  expect(entry).toMatchObject({ status: 'error', title: '', fid: '17', tab: { open: 2 } });
  expect(entry).not.toHaveProperty('changes');
  expect(await push({ ...visit, tab: 'x'.repeat(10_000) })).toMatchObject(refusal(400, 'limit of 10000'));
});

test('a log is narrowed by a field or a time', async () => {
  const { pid } = await assay.createProject();
  await assay.auditor.post(`/api/finding/${pid}/create`, { title: 'Flaw' });
  const { created } = await assay.lead.post(`/api/log/activity/push?pid=${pid}`, visit);
  const typesFor = async (query) =>
    (await assay.auditor.get(`/api/log/activity/project/${pid}?${query}`)).map(({ type }) => type);
  expect(await typesFor('type=finding')).toEqual(['finding']);
  expect(await typesFor('action=create&user=Auditor@example.com')).toEqual(['finding', 'project']);
  expect(await typesFor(`since=${created}`)).toEqual(['page']);
  expect(await typesFor(`since=${new Date(created + 1).toISOString()}`)).toEqual([]);
});

test('an entry names the projects in it, as far as its reader can open them', async () => {
  const other = await assay.createProject({ name: 'Victim' });
  const { pid } = await assay.createProject({ name: 'Hack', type: 'incident', bd: ['outsider@example.com'] });
  await assay.auditor.patch(`/api/project/${pid}/update`, { relatedPid: other.pid });
  const namesFor = async (viewer) =>
    (await assay[viewer].get('/api/log/activity/changelog?limit=1'))[0].names;
  expect(await namesFor('auditor')).toEqual({ [pid]: 'Hack', [other.pid]: 'Victim' });
  expect(await namesFor('outsider')).toEqual({ [pid]: 'Hack' });
});

test("a person's log shows a viewer only the projects that the viewer can open", async () => {
  const shared = await assay.createProject(
    { name: 'Shared', assignees: ['auditor2@example.com'] },
    'auditor2',
  );
  await assay.createProject({ name: 'Other unit', assignees: ['outsider@example.com'] }, 'auditor2');
  await assay.auditor2.post('/api/log/activity/push?user=auditor2@example.com', visit);

  const logFor = (viewer) => assay[viewer].get('/api/log/activity/user/auditor2@example.com');
  expect(await logFor('auditor2')).toMatchObject([visit, { title: 'Other unit' }, { title: 'Shared' }]);
  expect(await logFor('lead')).toMatchObject([visit, { pid: shared.pid }]);
});
