import { afterEach, expect, test, vi } from 'vitest';
import { useAssay } from '#test/support/assay.ts';
import { refusal } from '#test/support/samples.ts';

const assay = useAssay();
afterEach(() => vi.useRealTimers());

async function auditWith(severities) {
  const { pid } = await assay.createProject({ assignees: ['auditor@example.com', 'auditor2@example.com'] });
  const base = `/api/finding/${pid}`;
  const made = await assay.auditor.post(
    `${base}/create`,
    Object.entries(severities).map(([title, severity]) => ({ title, severity })),
  );
  const fids = Object.fromEntries(made.map(({ title, fid }) => [title, fid]));
  return {
    pid,
    base,
    fids,
    edit: (title, body, by = 'reviewer') => assay[by].patch(`${base}/${fids[title]}/update`, body),
    request: () => assay.auditor.post(`${base}/review/request`),
    score: () => assay.bd.get(`${base}/review/score`),
  };
}

test("sorts findings into the nine categories, and scores the project and each auditor's share", async () => {
  const { base, fids, edit, request, score } = await auditWith({
    A: 'major',
    B: 'minor',
    C: 'major',
    D: 'major',
    E: 'medium',
    F: 'minor',
    G: 'info',
    I: 'minor',
  });
  await assay.auditor2.post(`${base}/create`, { title: 'Second auditor', severity: 'critical' });
  await edit('A', { description: 'Before the request' });
  expect(await score()).toMatchObject({ request: null, score: null, rating: 'N/A' });

  await request();
  await edit('A', { notes: 'Internal', review: { 'reviewer@example.com': 'approved' } });
  await edit('B', { recommendation: 'Better' });
  await edit('C', { severity: 'medium' });
  await edit('D', { severity: 'critical' });
  await edit('E', { severity: 'info', title: 'Reworded' });
  await edit('F', { severity: 'medium' });
  await edit('G', { severity: 'major' });
  await edit('I', { visible: false });
  const added = await assay.reviewer.post(`${base}/create`, { title: 'H', severity: 'medium' });

  const standing = await score();
  for (const [category, fid] of Object.entries({ ...fids, H: added.fid }))
    expect(standing.categories[fid]).toBe(category);
  expect(standing.weighted).toEqual({ A: 150, B: 5, C: 25, D: 100, E: 1, F: 25, G: 50, H: 25, I: 5 });
  expect(standing.raw.A).toEqual({ major: 1, critical: 1 });
  expect(standing).toMatchObject({
    score: 73.87,
    rating: 'Normal',
    request: { requestedBy: 'auditor@example.com' },
  });
  expect(standing.auditors).toMatchObject([
    { email: 'auditor@example.com', score: 64.74 },
    { email: 'auditor2@example.com', score: 80, rating: 'Good' },
  ]);
});

test("the auditors' own later work costs them nothing, and asking again wipes nothing", async () => {
  const { base, fids, edit, request, score } = await auditWith({
    fixed: 'major',
    withdrawn: 'major',
    lowered: 'major',
    restored: 'major',
  });
  await request();
  await edit('fixed', { status: 'resolved', alleviation: 'Done' }, 'auditor');
  await edit('withdrawn', { deleted: true }, 'auditor');
  await edit('lowered', { severity: 'minor' });
  for (const title of ['Typo', 'restored']) await edit('restored', { title });
  const late = await assay.auditor.post(`${base}/create`, { title: 'Late', severity: 'info' });
  await request();
  expect((await score()).categories).toEqual({
    [fids.fixed]: 'A',
    [fids.lowered]: 'C',
    [fids.restored]: 'A',
    [late.fid]: 'A',
  });
});

test('a rejected finding counts as removed, and changes that a reviewer asked for as modifications', async () => {
  const names = ['rejected', 'withdrawn', 'rewritten', 'improved'];
  const { fids, edit, request, score } = await auditWith(
    Object.fromEntries(names.map((name) => [name, 'major'])),
  );
  const judge = (title, status) => edit(title, { review: { 'reviewer@example.com': status } });
  await request();
  for (const title of names) await judge(title, title === 'improved' ? 'disputed' : 'rejected');
  await edit('withdrawn', { deleted: true }, 'auditor');
  for (const title of ['rewritten', 'improved']) {
    await edit(title, { description: 'Better' }, 'auditor');
    await judge(title, 'approved');
  }
  await edit('improved', { severity: 'minor' }, 'auditor');
  const { categories, score: points } = await score();
  expect([names.map((name) => categories[fids[name]]), points]).toEqual([['I', 'I', 'B', 'B'], 45]);
});

test('past edits are judged by the roles of their day', async () => {
  const { pid, base, edit, request, score } = await auditWith({ kept: 'major' });
  await request();
  await edit('kept', { severity: 'minor', title: 'Reworded' }, 'auditor2');
  await assay.auditor2.post(`${base}/create`, { title: 'Late', severity: 'critical' });
  await assay.lead.patch(`/api/project/${pid}/update`, { assignees: ['auditor@example.com'] });
  expect(await score()).toMatchObject({ score: 100, auditors: [{ score: 100 }] });
});

test('edits are ordered by revision, whatever the clocks say', async () => {
  const { fids, edit, request, score } = await auditWith({ before: 'major', after: 'major' });
  vi.useFakeTimers({ toFake: ['Date'] });
  await edit('before', { severity: 'minor' });
  await request();
  await edit('after', { severity: 'critical' });
  vi.setSystemTime(Date.now() - 1000);
  await edit('after', { severity: 'medium' });
  expect((await score()).categories).toEqual({ [fids.before]: 'A', [fids.after]: 'C' });
});

test('review cannot be requested of nobody', async () => {
  const { pid } = await assay.createProject({ reviewer: [] });
  expect(await assay.auditor.send('POST', `/api/finding/${pid}/review/request`)).toMatchObject(
    refusal(400, 'no reviewer'),
  );
});
