import { describe, expect, test } from 'vitest';
import { holdersOf } from '#shared/domain/notifications/staffing.ts';
import { projectFields } from '#shared/domain/projects/project.ts';
import { quoteFields } from '#shared/domain/quotes/quote.ts';
import { useAssay } from '#test/support/assay.ts';
import { mailFrom } from '#test/support/deliveries.ts';
import { requestQuote } from '#test/support/quotes.ts';
import { smallRepository } from '#test/support/samples.ts';

const assay = useAssay();

/** From another unit, so that leaving a project ends their access to it. */
const OLAV = 'outsider@example.com';
const toOlav = async (act) => (await mailFrom(assay, act)).filter(({ to }) => to === OLAV);
const subjectsFor = async (act) => (await toOlav(act)).map(({ subject }) => subject);
const update = (pid, fields) => assay.admin.patch(`/api/project/${pid}/update`, fields);

/** The fields that hold people: they take an address, or a list of them, and no other text. */
const rolesIn = (fields) =>
  Object.entries(fields.shape)
    .filter(([, schema]) => schema.safeParse(OLAV).success && !schema.safeParse('Olav').success)
    .map(([field]) => field);

describe.each([
  ['project', rolesIn(projectFields), () => assay.createProject({ type: 'incident' })],
  ['quote', rolesIn(quoteFields), () => requestQuote(assay)],
])('on a %s', (kind, roles, create) => {
  test('every field of people is a role', async () => {
    expect(Object.keys(holdersOf(await create())).filter((role) => role !== 'creator')).toHaveLength(
      roles.length,
    );
  });

  test.each(roles)('whoever joins or leaves %s is told, even at the level None', async (role) => {
    const item = await create();
    const path = `/api/${kind}/${item.qid ?? item.pid}/update`;
    const subscriptions = { [OLAV]: 'none' };
    const joined = Array.isArray(item[role]) ? [...item[role], OLAV] : OLAV;
    expect(await subjectsFor(() => assay.admin.patch(path, { [role]: joined, subscriptions }))).toEqual([
      expect.stringMatching(/^You were added to |has been assigned to you$/),
    ]);
    const left = await toOlav(() => assay.admin.patch(path, { [role]: item[role] ?? [] }));
    expect(left).toMatchObject([{ subject: expect.stringMatching(/^You were taken off /) }]);
    expect(left[0].html).not.toContain('View Details');
  });
});

test('a change of role is told, and brings its level unless the person chose one', async () => {
  const { pid } = await assay.createProject({ name: 'Vault', assignees: ['auditor@example.com', OLAV] });
  const asReviewer = { assignees: ['auditor@example.com'], reviewer: [OLAV] };
  expect(await toOlav(() => update(pid, asReviewer))).toMatchObject([
    {
      subject: 'Your role in Project "Vault" has changed',
      text: expect.stringContaining('now its reviewer'),
    },
  ]);
  expect((await update(pid, {})).subscriptions[OLAV]).toBe('brief');
  await update(pid, { subscriptions: { [OLAV]: 'all' } });
  expect((await update(pid, { assignees: [OLAV], reviewer: [] })).subscriptions[OLAV]).toBe('all');
});

test('to-dos and files go only to those who can open the project, who are told, and leave with them', async () => {
  const { pid } = await assay.createProject({ name: 'Vault' });
  await assay.upload(pid, smallRepository());
  const base = `/api/project/${pid}`;
  const [file] = await assay.admin.get(`${base}/scope`);
  const todo = { title: 'Read the oracle', assignees: [OLAV] };
  const files = { [file.id]: { assignees: [OLAV] } };
  for (const refused of [
    await assay.auditor.send('POST', `${base}/todo/create`, todo),
    await assay.auditor.send('PATCH', `${base}/update`, { files }),
  ])
    expect(refused).toMatchObject({
      status: 400,
      body: { reason: expect.stringContaining("can't open this project") },
    });

  await update(pid, { bd: [OLAV] });
  expect(await toOlav(() => assay.auditor.post(`${base}/todo/create`, todo))).toMatchObject([
    { subject: 'You were given 1 to-do in Project "Vault"', text: expect.stringContaining(todo.title) },
  ]);
  expect(await subjectsFor(() => update(pid, { files }))).toEqual([
    'You were given 1 file in Project "Vault"',
  ]);

  await update(pid, { bd: [] });
  const work = [...(await assay.admin.get(`${base}/todo/list`)), ...(await assay.admin.get(`${base}/scope`))];
  expect(work.flatMap(({ assignees }) => assignees)).toEqual([]);
});

test('mail and the log name templates, findings and related projects', async () => {
  const template = await assay.admin.post('/api/project/create', {
    name: 'Token Checklist',
    kind: 'template',
  });
  const [open, closed] = [
    await assay.createProject({ name: 'Open Audit', bd: [OLAV], reviewer: [] }),
    await assay.createProject({ name: 'Closed Audit' }),
  ];
  const { pid } = await assay.createProject({ type: 'incident', assignees: [OLAV], reviewer: [], bd: [] });
  const { fid } = await assay.admin.post(`/api/finding/${pid}/create`, { title: 'Stale price' });
  const [mail] = await toOlav(() =>
    update(pid, { templates: [template.pid], incidentFid: fid, relatedPid: open.pid }),
  );
  for (const name of ['Token Checklist', 'Stale price', 'Open Audit']) expect(mail.text).toContain(name);
  const [entry] = await assay.outsider.get(`/api/log/activity/project/${pid}?type=project`);
  expect(Object.values(entry.names)).toEqual(
    expect.arrayContaining(['Token Checklist', 'Stale price', 'Open Audit']),
  );

  const [hidden] = await toOlav(() => update(pid, { relatedPid: closed.pid }));
  expect(hidden.text).toContain('private or deleted');
  expect(hidden.text).not.toMatch(new RegExp(`Closed Audit|${closed.pid.slice(0, 7)}`));
});

test("a triager who isn't on the affected audit asks its lead, who links it and warns the client", async () => {
  const audit = await assay.createProject({ name: 'Lagoon Swap', client: 'Lagoon' });
  const { pid } = await assay.outsider.post('/api/project/create', { name: 'Drain', type: 'incident' });
  const ask = (about) =>
    assay.outsider.send('POST', `/api/project/${pid}/ask`, { about, message: 'Same pair code?' });
  expect((await ask('Nobody Inc')).status).toBe(400);
  expect((await assay.lead.send('GET', `/api/project/${pid}`)).status).toBe(403);

  const mails = await mailFrom(assay, async () =>
    expect((await ask('lagoon')).body).toEqual({ asked: ['lead@example.com'] }),
  );
  expect(mails).toContainEqual(
    expect.objectContaining({ to: 'lead@example.com', text: expect.stringContaining('Same pair code?') }),
  );
  await assay.lead.patch(`/api/project/${pid}/update`, { relatedPid: audit.pid });
  expect(await assay.lead.post(`/api/portal/${audit.pid}/vulnerability/publish`, { pid })).toMatchObject({
    title: 'Drain',
  });
  expect((await assay.outsider.send('GET', `/api/project/${audit.pid}`)).status).toBe(403);
});
