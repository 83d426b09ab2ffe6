import { expect, test } from 'vitest';
import { useAssay } from '#test/support/assay.ts';

const assay = useAssay();

test('home shows each person what waits for them in their open projects', async () => {
  const { pid } = await assay.createProject();
  const closed = await assay.createProject();
  await assay.auditor.patch(`/api/project/${closed.pid}/update`, { status: 'delivered' });
  const fromTool = (title, severity) => ({ title, severity, origin: { type: 'tool' } });
  const [approved] = await assay.auditor.post(`/api/finding/${pid}/create`, [
    { title: 'Approved' },
    { title: 'Unreviewed' },
    fromTool('Slight', 'info'),
    fromTool('Grave', 'critical'),
  ]);
  await assay.reviewer.patch(`/api/finding/${pid}/${approved.fid}/update`, {
    review: { 'reviewer@example.com': 'approved' },
  });
  await assay.reviewer.post(`/api/finding/${pid}/create`, { title: "Reviewer's own" });
  await assay.lead.post(`/api/project/${pid}/todo/create`, { title: 'Call', assignees: 'bd@example.com' });

  expect(await assay.auditor.get('/api/home')).toMatchObject([
    {
      pid,
      toTriage: { count: 2, first: [{ title: 'Grave' }, { title: 'Slight' }] },
      toReview: { first: [{ title: "Reviewer's own" }] },
      todos: [],
    },
  ]);
  expect(await assay.reviewer.get('/api/home')).toMatchObject([
    { toTriage: { count: 0 }, toReview: { first: [{ title: 'Unreviewed' }] } },
  ]);
  expect(await assay.bd.get('/api/home')).toMatchObject([
    { toReview: { count: 0 }, todos: [{ title: 'Call' }] },
  ]);
  expect(await assay.outsider.get('/api/home')).toEqual([]);
});

test("the schedule sums each week's days, and hides what a colleague's project is", async () => {
  const both = ['auditor@example.com', 'auditor2@example.com'];
  await assay.createProject({
    name: 'Shared',
    assignees: both,
    schedule: ['2030-01-07', '2030-01-18'],
    days: 12,
  });
  await assay.createProject({ name: 'Full time', schedule: ['2030-01-17', '2030-01-22'] });
  const canceled = await assay.createProject({ schedule: ['2030-01-07', '2030-01-18'] });
  await assay.auditor.patch(`/api/project/${canceled.pid}/update`, { status: 'canceled' });

  const seenBy = (viewer) => assay[viewer].get('/api/schedule?from=2030-01-09&weeks=4');
  const { weeks, people } = await seenBy('lead');
  expect(weeks).toEqual(['2030-01-07', '2030-01-14', '2030-01-21', '2030-01-28']);
  expect(people.find(({ email }) => email === both[0])).toMatchObject({
    capacity: 5.5,
    load: [3, 5, 2, 0],
    bookings: [{ project: { name: 'Shared' } }, { project: { name: 'Full time' } }],
  });

  const stranger = await seenBy('outsider');
  expect(stranger.people.find(({ email }) => email === both[0]).load).toEqual([3, 5, 2, 0]);
  expect(JSON.stringify(stranger)).not.toMatch(/Shared|Full time|pid/);
});

test('search finds the projects and findings that the caller can see, as they are now', async () => {
  const { pid } = await assay.createProject({ name: 'Zephyr Bridge', client: 'Wind Labs' });
  const [renamed, deleted] = await assay.auditor.post(`/api/finding/${pid}/create`, [
    { title: 'Old words' },
    { title: 'Replay on a fork' },
  ]);
  await assay.auditor.patch(`/api/finding/${pid}/${renamed.fid}/update`, { title: 'Signature replay' });
  await assay.auditor.delete(`/api/finding/${pid}/${deleted.fid}/delete`);
  await assay.idle();

  const search = (q, by = 'auditor') => assay[by].get(`/api/search?q=${encodeURIComponent(q)}`);
  expect(await search('wind zeph')).toMatchObject({ projects: [{ pid }], findings: [] });
  expect(await search('REPLAY zephyr')).toMatchObject({
    projects: [],
    findings: [{ fid: renamed.fid, title: 'Signature replay', projectName: 'Zephyr Bridge' }],
  });
  for (const q of ['zephyr', 'replay'])
    expect(await search(q, 'outsider')).toEqual({ projects: [], quotes: [], findings: [] });
});
