import { beforeAll, expect, test } from 'vitest';
import { statusGroups } from '#shared/domain/projects/project-status.ts';
import { useAssay } from '#test/support/assay.ts';
import { everyPage, filtered, refusal } from '#test/support/samples.ts';

const assay = useAssay();
const names = (projects) => projects.map(({ name }) => name);
const made = [];

beforeAll(async () => {
  for (let number = 0; number < 130; number++) {
    const assignees = [
      ['auditor@example.com'],
      ['outsider@example.com'],
      ['auditor2@example.com', 'lead@example.com'],
    ][number % 3];
    const type = number % 10 === 0 ? 'incident' : 'audit';
    // Many share one creation time, so that pages must break inside a tie.
    const created = Date.UTC(2024, 0, 1 + Math.floor(number / 4));
    made.unshift(
      await assay.admin.post('/api/project/create', {
        pid: `p${1000 + number}`,
        name: `P${number}`,
        days: number,
        type,
        assignees,
        created,
      }),
    );
  }
});

test('gives 100 by default, newest first, and a cursor only while there is more', async () => {
  const first = await assay.admin.send('GET', '/api/project/list');
  expect(names(first.body)).toEqual(names(made.slice(0, 100)));
  const second = await assay.admin.send(
    'GET',
    `/api/project/list?limit=30&cursor=${first.headers.get('x-next-cursor')}`,
  );
  expect(names(second.body)).toEqual(names(made.slice(100)));
  expect(second.headers.get('x-next-cursor')).toBeNull();
});

test.each([
  ['auditor', (project) => project.assignees.includes('auditor@example.com')],
  ['lead', (project) => project.bu.includes('CS')],
  ['bd', () => false],
])('shows %s their projects once each, across pages', async (user, sees) => {
  expect(names(await everyPage(assay[user], '/api/project/list?limit=7'))).toEqual(names(made.filter(sees)));
});

test.each([1, 7, 1000])('filters right across pages of %i', async (limit) => {
  const condition = [
    'and',
    ['between', 'days', 20, 100],
    ['or', ['text', 'name', 'p3'], ['eq', 'type', 'incident']],
    [],
  ];
  const expected = made.filter(
    ({ days, name, type }) => days >= 20 && days <= 100 && (name.includes('P3') || type === 'incident'),
  );
  expect(
    names(await everyPage(assay.admin, `/api/project/list?limit=${limit}&${filtered(condition)}`)),
  ).toEqual(names(expected));
});

test('a filter may spell a value as a write may', async () => {
  const condition = [
    'and',
    ['in', 'status', ['SCHEDULED']],
    ['contains', 'assignees', 'Outsider@Example.com'],
    ['lt', 'created', '2024-01-03'],
  ];
  expect(names(await assay.admin.get(`/api/project/list?${filtered(condition)}`))).toEqual([
    'P7',
    'P4',
    'P1',
  ]);
});

test('lists incidents apart', async () => {
  expect(names(await assay.admin.get('/api/project/incident/list'))).toEqual(
    names(made.filter(({ type }) => type === 'incident')),
  );
});

test.each(['fields=pid,name', 'fields=pid&fields=name', 'fields=["pid","name"]'])(
  'selects %s, and still filters on the rest',
  async (fields) => {
    expect(await assay.admin.get(`/api/project/list?${fields}&${filtered(['eq', 'days', 5])}`)).toEqual([
      { pid: 'p1005', name: 'P5' },
    ]);
    expect(await assay.admin.get(`/api/project/p1005?${fields}`)).toEqual({ pid: 'p1005', name: 'P5' });
  },
);

test.each([
  [filtered(['like', 'name', 'x']), 'Miss handling of like'],
  ['filters=[oops', 'filters: Not JSON'],
  ['cursor=garbage', 'cursor'],
  ['limit=0', 'limit'],
  ['limit=many', 'limit'],
])('refuses %s', async (query, reason) => {
  expect(await assay.admin.send('GET', `/api/project/list?${query}`)).toMatchObject(refusal(400, reason));
});

test('caps a page in bytes', async () => {
  const { pid } = await assay.createProject();
  const long = (title) => ({ title, description: 'x'.repeat(1_000_000) });
  for (const titles of ['abcd', 'efgh'])
    await assay.auditor.post(`/api/finding/${pid}/create`, [...titles].map(long));
  expect((await assay.auditor.get(`/api/finding/${pid}/list`)).length).toBeLessThan(4);
  expect(
    (await everyPage(assay.auditor, `/api/finding/${pid}/list`)).map(({ title }) => title).join(''),
  ).toBe('abcdefgh');
});

test('ends a page at its read budget, and the cursor carries on', async () => {
  const { pid } = await assay.createProject();
  await assay.auditor.post(
    `/api/finding/${pid}/create`,
    Array.from({ length: 2100 }, (_, index) => ({ title: `F${index}` })),
  );
  const path = `/api/finding/${pid}/list?${filtered(['eq', 'title', 'F2099'])}`;
  expect(await assay.auditor.get(path)).toEqual([]);
  expect(await everyPage(assay.auditor, path)).toMatchObject([{ title: 'F2099' }]);
});

test('a project leaves the open views when it closes, and comes back when it reopens', async () => {
  const { pid } = await assay.createProject({ name: 'Comes and goes', assignees: ['reviewer@example.com'] });
  const open = `/api/project/list?${filtered(['not', ['in', 'status', statusGroups.closed]])}`;
  const isOn = async (caller, path) => (await everyPage(caller, path)).some((project) => project.pid === pid);
  const views = () =>
    Promise.all([
      isOn(assay.admin, open),
      isOn(assay.reviewer, open),
      isOn(assay.reviewer, '/api/home'),
      isOn(assay.reviewer, '/api/project/list'),
    ]);
  const move = (status) => assay.admin.post(`/api/project/${pid}/override`, { status, reason: 'Test' });

  expect(await views()).toEqual([true, true, true, true]);
  await move('canceled');
  expect(await views()).toEqual([false, false, false, true]);
  await move('ongoing');
  expect(await views()).toEqual([true, true, true, true]);
});
