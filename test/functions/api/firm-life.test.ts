import { expect, test } from 'vitest';
import { earliestSlot } from '#shared/domain/overview/availability.ts';
import { addDays, holidaysOf } from '#shared/domain/overview/days-off.ts';
import { mondayOf } from '#shared/domain/overview/workload.ts';
import { useAssay } from '#test/support/assay.ts';
import { requestQuote } from '#test/support/quotes.ts';

const assay = useAssay();

const pidsFor = async (user, query = '') =>
  (await assay[user].get(`/api/project/list?${query}`)).map(({ pid }) => pid);
const rowOf = ({ people }, name) => people.find(({ email }) => email === `${name}@example.com`);

test('a project with no unit is for every lead to staff, until it has one', async () => {
  const { pid } = await assay.bd.post('/api/project/create', { name: 'Unstaffed' });
  expect(await pidsFor('lead')).toContain(pid);
  expect(await pidsFor('auditor')).not.toContain(pid);
  await assay.lead.patch(`/api/project/${pid}/update`, { assignees: ['outsider@example.com'] });
  expect(await pidsFor('lead')).not.toContain(pid);
});

test('a finished incident is delivered, and open again when it goes back', async () => {
  const { pid } = await assay.createProject({ type: 'incident' });
  const move = (stage) => assay.auditor.patch(`/api/project/${pid}/update`, { stage, reason: 'Checked' });
  for (const stage of ['check-completed', 'reviewed']) await move(stage);
  expect((await move('finished')).status).toBe('delivered');
  expect((await move('reviewed')).status).toBe('ongoing');
});

test("a client's work is found by its new name, with or without accents", async () => {
  const { id } = await assay.bd.post('/api/client/create', { name: 'Old Harbor' });
  const { pid } = await assay.createProject({ client: 'old harbor' });
  const { qid } = await requestQuote(assay, { client: 'Old Harbor' });
  await assay.bd.patch(`/api/client/${id}/update`, { name: 'Zürich Vaults' });
  const filters = `filters=${JSON.stringify(['text', 'client', 'zurich'])}`;
  expect(await pidsFor('auditor', filters)).toEqual([pid]);
  expect(await assay.bd.get(`/api/quote/list?${filters}`)).toMatchObject([{ qid }]);
  expect(await assay.auditor.get('/api/search?q=zurich')).toMatchObject({
    projects: [{ pid }],
    quotes: [{ qid }],
  });
});

test('the earliest start passes over holidays and leave', () => {
  const start = (leave) =>
    earliestSlot([{ email: 'a', capacity: 5, leave }], [], {
      today: '2026-12-31',
      auditors: 1,
      days: 2,
      holidays: holidaysOf({}),
    });
  expect(start([])).toMatchObject({ from: '2027-01-04', to: '2027-01-05' });
  expect(start([{ days: ['2027-01-05', '2027-01-08'] }])).toMatchObject({ from: '2027-01-11' });
});

test('the schedule frees people at a pause or a delivery, and counts holidays and leave', async () => {
  const monday = addDays(mondayOf(new Date().toISOString().slice(0, 10)), 14);
  const week = async () => rowOf(await assay.bd.get(`/api/schedule?from=${monday}&weeks=1`), 'auditor2');
  await assay.admin.patch('/api/firm/update', { holidays: [{ name: 'Founding Day', days: [monday] }] });
  const leave = { leave: [{ days: [addDays(monday, 4), addDays(monday, 8)] }] };
  expect((await assay.auditor.send('PATCH', '/api/user/auditor2@example.com/leave', leave)).status).toBe(403);
  await assay.auditor2.patch('/api/user/auditor2@example.com/leave', leave);

  const { pid } = await assay.createProject({
    assignees: ['auditor2@example.com'],
    schedule: [monday, addDays(monday, 4)],
  });
  expect(await week()).toMatchObject({ load: [3], available: [3.3] });
  const override = (status) => assay.lead.post(`/api/project/${pid}/override`, { status, reason: 'Test' });
  await override('paused');
  expect((await week()).load).toEqual([0]);
  await override('delivered');
  expect(await week()).toMatchObject({ load: [0], bookings: [] });
});

test("a staffed unit is renamed with its people, projects and figures, and its head sees its leads' deals", async () => {
  const [{ pid }, { qid }] = [await assay.createProject(), await requestQuote(assay)];
  const { units } = await assay.admin.get('/api/firm');
  const renamed = units.map((unit) =>
    unit.name === 'CS' ? { ...unit, name: 'Contracts', head: 'auditor2@example.com' } : unit,
  );
  await assay.admin.patch('/api/firm/update', { units: renamed });
  await assay.idle();
  expect((await assay.auditor.get('/api/auth/me')).unit).toBe('Contracts');
  expect((await assay.lead.get(`/api/project/${pid}`)).bu).toEqual(['Contracts']);
  expect((await assay.lead.get(`/api/quote/${qid}`)).bu).toEqual(['Contracts']);
  const deals = await assay.auditor2.get('/api/stats/deals?unit=Contracts');
  expect(deals).toEqual(await assay.lead.get('/api/stats/deals'));
  expect(deals.total.requested).toBeGreaterThan(0);
});

test('a rename leaves past work with its unit, and out of the news', async () => {
  const quote = await requestQuote(assay);
  const [unit] = quote.bu;
  const { pid, updated } = await assay.lead.post('/api/project/create', { name: 'Stays' });
  await assay.admin.patch('/api/admin/user/auditor@example.com/update', { unit: 'Shield' });
  await assay.idle();
  const { units } = await assay.admin.get('/api/firm');
  await assay.admin.patch('/api/firm/update', {
    units: units.map((each) => (each.name === unit ? { ...each, name: 'Protocols' } : each)),
  });
  await assay.idle();
  expect(await assay.bd.get(`/api/quote/${quote.qid}`)).toMatchObject({
    bu: ['Protocols'],
    updated: quote.updated,
  });
  expect(await assay.lead.get(`/api/project/${pid}`)).toMatchObject({ bu: ['Protocols'], updated });
  expect(await assay.bd.get(`/api/log/activity/quote/${quote.qid}`)).toMatchObject([{ action: 'create' }]);
});
