import { expect, test } from 'vitest';
import { useAssay } from '#test/support/assay.ts';
import { smallRepository } from '#test/support/samples.ts';

const queried = [];
const assay = useAssay({
  intercept(host) {
    const send = async (command) => {
      const reply = await host.db.send(command);
      queried.push(...(reply.Items ?? []).filter(({ sk }) => sk.S.startsWith('finding#')));
      return reply;
    };
    return { ...host, db: new Proxy(host.db, { get: (db, name) => (name === 'send' ? send : db[name]) }) };
  },
});

async function stats(subject, user = 'admin', query = '') {
  await assay.idle();
  return assay[user].get(`/api/stats/${subject}?${query}`);
}

const addFindings = (pid, findings, by = 'auditor') =>
  assay[by].post(
    `/api/finding/${pid}/create`,
    findings.map((finding) => ({ title: 'Flaw', ...finding })),
  );

async function remove(pid) {
  await assay.admin.delete(`/api/project/${pid}/delete`);
}

test('follows a quote to a delivered project, and names it only to those who can open it', async () => {
  const { qid } = await assay.bd.post('/api/quote/create', {
    ...{ name: 'Secret Vault', assignees: ['auditor@example.com'], estimation: { min: 4, max: 6 } },
    ...{ price: 12_000, currency: 'EUR' },
  });
  for (const status of ['doable', 'signed', 'onboarded'])
    await assay.bd.patch(`/api/quote/${qid}/update`, { status });
  const { pid } = await assay.bd.post(`/api/quote/${qid}/convert`);
  const deals = await stats('deals', 'bd');
  expect(deals.total).toMatchObject({ requested: 1, won: 1, winRate: 1, value: { EUR: 12_000 } });
  expect(deals.funnel.at(-1)).toEqual({ stage: 'converted', quotes: 1 });
  expect((await stats('deals', 'bd', 'unit=Shield')).total.requested).toBe(0);
  expect((await stats('deals', 'bd', 'from=2020-01&to=2020-12')).total.requested).toBe(0);

  await assay.upload(pid, smallRepository());
  const { loc } = await assay.lead.patch(`/api/project/${pid}/update`, {
    reviewer: ['reviewer@example.com'],
    days: 10,
  });
  const [first] = await addFindings(pid, [
    { severity: 'major' },
    { severity: 'medium' },
    { severity: 'info' },
  ]);
  await assay.auditor.post(`/api/finding/${pid}/review/request`);
  await assay.reviewer.patch(`/api/finding/${pid}/${first.fid}/update`, { severity: 'medium' });
  await assay.auditor.post(`/api/log/activity/push?pid=${pid}`, {
    type: 'page',
    action: 'view',
    duration: 90,
  });
  await assay.auditor.post('/api/log/activity/push?user=auditor@example.com', {
    type: 'page',
    action: 'view',
    duration: 30,
  });
  expect((await stats('estimates')).projects).toEqual([]);
  await assay.auditor.patch(`/api/project/${pid}/update`, { status: 'delivered' });

  const figures = { month: expect.any(String), loc, min: 4, max: 6, actual: 10 };
  expect(await stats('estimates', 'auditor')).toEqual({
    projects: [{ ...figures, project: { pid, name: 'Secret Vault' } }],
    onEstimate: 0,
    ratio: 2,
  });
  expect((await stats('estimates', 'outsider')).projects).toEqual([figures]);

  const { people } = await stats('people', 'auditor');
  expect(people).toMatchObject([
    {
      ...{ email: 'auditor@example.com', seconds: 120, delivered: 1, loc },
      reviewScore: expect.closeTo((65 * 25 + 100 * 26) / 51),
      totals: { FindingCount: 3, NonInfoFindingCount: 2, WeightedSeverity: 51 },
      rates: { FindingCount: expect.closeTo(3000 / loc) },
    },
  ]);
  expect((await stats('people', 'lead')).people.map(({ email }) => email.split('@')[0]).sort()).toEqual([
    'auditor',
    'auditor2',
    'lead',
  ]);

  await remove(pid);
  expect((await stats('findings')).severities).toEqual({});
  await remove(pid);
  expect((await stats('people', 'auditor')).people[0]).toMatchObject({ seconds: 30, delivered: 0 });
});

test("counts each check's triaged findings, and keeps an imported tool's name inside its project", async () => {
  const { pid } = await assay.createProject();
  const raised = (toolId, status) => ({
    severity: 'minor',
    origin: { type: 'tool', toolId },
    triage: { status },
  });
  await addFindings(pid, [
    ...['valid', 'invalid', 'invalid', 'invalid', 'pending'].map((status) => raised('slither', status)),
    { ...raised('slither'), triage: { status: 'invalid', reasons: ['Duplicated findings'] } },
    raised('Acme internal scanner', 'valid'),
  ]);
  const slither = { check: 'slither', valid: 1, invalid: 3, pending: 1, validShare: 0.25 };
  expect(await stats('findings', 'auditor')).toMatchObject({
    severities: { minor: 2 },
    checks: [{ check: 'Acme internal scanner' }, slither],
  });
  expect((await stats('findings', 'outsider')).checks).toMatchObject([{ check: '', valid: 1 }, slither]);
  await remove(pid);
});

test("a fork's findings count once, and a project follows its auditor to another unit", async () => {
  const { pid } = await assay.createProject({ assignees: ['auditor2@example.com'] }, 'auditor2');
  await addFindings(pid, [{ severity: 'critical', category: ['data-flow', 'control-flow'] }], 'auditor2');
  const fork = await assay.reviewer.post(`/api/project/${pid}/fork`, {});
  await addFindings(fork.pid, [{ severity: 'info', category: ['data-flow'] }], 'auditor2');
  expect(await stats('findings', 'admin', 'unit=CS')).toMatchObject({
    severities: { critical: 1, info: 1 },
    categories: [
      { category: 'data-flow', findings: 2 },
      { category: 'control-flow', findings: 1 },
    ],
  });
  await assay.admin.patch('/api/admin/user/auditor2@example.com/update', { unit: 'Suzhou' });
  expect((await stats('findings', 'admin', 'unit=CS')).severities).toEqual({});
  expect((await stats('findings', 'admin', 'unit=Suzhou')).severities).toEqual({ critical: 1, info: 1 });
  await Promise.all([pid, fork.pid].map(remove));
});

test('saving one of many findings reads no more than its band', async () => {
  const { pid } = await assay.createProject();
  const added = await addFindings(pid, Array(250).fill({ severity: 'minor' }));
  await assay.idle();
  queried.length = 0;
  await assay.auditor.patch(`/api/finding/${pid}/${added[120].fid}/update`, { severity: 'major' });
  expect((await stats('findings')).severities).toEqual({ minor: 249, major: 1 });
  expect(queried).toHaveLength(100);
});

test('recording a fix on a delivered project rereads no finding, while a reviewer still moves its score', async () => {
  const { pid } = await assay.createProject({ assignees: ['auditor2@example.com'] });
  const [{ fid }] = await addFindings(pid, [{ severity: 'major' }, { severity: 'major' }], 'auditor2');
  await assay.auditor2.post(`/api/finding/${pid}/review/request`);
  await assay.admin.post(`/api/project/${pid}/override`, { status: 'delivered', reason: 'Done' });
  const score = async () => (await stats('people', 'auditor2')).people[0].reviewScore;
  expect(await score()).toBe(100);

  queried.length = 0;
  await assay.auditor2.patch(`/api/finding/${pid}/${fid}/update`, {
    status: 'resolved',
    alleviation: 'Fixed',
  });
  expect([await score(), queried]).toEqual([100, []]);
  await assay.admin.patch(`/api/finding/${pid}/${fid}/update`, { description: 'Reworded' });
  expect(await score()).toBe(95);
});

test.each([
  ['from=2025-13', /^from: Not a month/],
  ['from=2025-03&to=2025-02', /^from: The period ends before it starts/],
  ['from=2001-01&to=2025-02', /^from: A period is at most 120 months/],
])('refuses the period %s', async (query, reason) => {
  expect(await assay.bd.send('GET', `/api/stats/findings?${query}`)).toMatchObject({
    status: 400,
    body: { reason: expect.stringMatching(reason) },
  });
});
