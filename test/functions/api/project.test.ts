import { describe, expect, test } from 'vitest';
import { useAssay } from '#test/support/assay.ts';
import { refusal } from '#test/support/samples.ts';

const assay = useAssay();

const update = (pid, body, by = 'auditor') => assay[by].send('PATCH', `/api/project/${pid}/update`, body);
const override = (pid, status, by = 'admin') =>
  assay[by].send('POST', `/api/project/${pid}/override`, { status, reason: 'Because' });
const read = (pid) => assay.admin.get(`/api/project/${pid}`);

describe('creating', () => {
  test('needs only a name, and starts scheduled', async () => {
    const project = await assay.bd.post('/api/project/create', {
      name: '  Alpha ',
      delivered: 5,
      creator: 'x@example.com',
    });
    expect(project).toMatchObject({
      name: 'Alpha',
      type: 'audit',
      kind: 'project',
      status: 'scheduled',
      creator: 'bd@example.com',
      rev: 1,
    });
    expect(project.delivered).toBeUndefined();
    expect(project.pid).toMatch(/^[0-9a-f-]{36}$/);
    expect(await assay.bd.get(`/api/project/${project.pid}`)).toEqual(project);
  });

  test.each([
    [{ status: 'delivered' }, 'status: A new project is Scheduled'],
    [{ type: 'incident', stage: 'reviewed' }, 'stage: A new incident is at Case Created'],
    [{ stage: 'reviewed' }, 'stage: Only an incident has stages'],
  ])('refuses to start at %j', async (fields, reason) => {
    const reply = await assay.lead.send('POST', '/api/project/create', { name: 'Ahead', ...fields });
    expect(reply).toMatchObject(refusal(400, reason));
  });

  test('a super-admin starts one in any status, and brings an old one in with its stamps', async () => {
    const current = await assay.createProject({ status: '?' }, 'admin');
    expect(current).toMatchObject({ status: 'discussing', discussing: current.created });
    const past = { created: Date.UTC(2023, 0, 9), ongoing: Date.UTC(2023, 0, 16), status: 'archived' };
    expect(await assay.createProject({ ...past, delivered: '2023-02-03' }, 'admin')).toMatchObject({
      ...past,
      delivered: Date.UTC(2023, 1, 3),
    });
  });

  test('normalises legacy forms', async () => {
    const project = await assay.createProject({
      type: 'PENTEST',
      assignees: ' Auditor@Example.ORG ',
      reviewer: 'reviewer@example.com',
      schedule: ['03/01/2027', '2027-03-05T00:00:00.000Z'],
      deployments: ['https://a.example', { url: 'https://b.example', description: null }],
      source: { org: 'Binance', address: `0x${'AB'.repeat(20)}` },
    });
    expect(project).toMatchObject({
      type: 'pentest',
      assignees: ['auditor@example.com'],
      reviewer: ['reviewer@example.com'],
      schedule: ['2027-03-01', '2027-03-05'],
      deployments: [{ url: 'https://a.example' }, { url: 'https://b.example' }],
      sources: [{ platform: 'bsc', repo: 'mainnet', commit: `0x${'ab'.repeat(20)}`, selected: true }],
    });
  });

  test('gives each role its subscription, and derives the units from the members', async () => {
    const project = await assay.createProject({ assignees: ['auditor@example.com', 'outsider@example.com'] });
    expect(project.bu).toEqual(['CS', 'Shield']);
    expect(project.subscriptions).toEqual({
      'auditor@example.com': 'standard',
      'outsider@example.com': 'standard',
      'reviewer@example.com': 'brief',
      'bd@example.com': 'brief',
    });
    const { body } = await update(project.pid, {
      assignees: ['auditor@example.com'],
      subscriptions: { 'bd@example.com': 'all' },
    });
    expect(body.bu).toEqual(['CS']);
    expect(body.subscriptions).toEqual({
      'auditor@example.com': 'standard',
      'reviewer@example.com': 'brief',
      'bd@example.com': 'all',
    });
  });

  test('takes null for an empty field, a level by its rank, and an option in any spelling', async () => {
    const given = {
      client: null,
      schedule: null,
      days: null,
      tags: ['defi', 'Our own'],
      platform: 'EVM Compatible',
      subscriptions: { 'bd@example.com': 3 },
    };
    expect(await assay.createProject(given)).toMatchObject({
      client: '',
      schedule: [],
      days: null,
      tags: ['DeFi', 'Our own'],
      platform: ['evm'],
      subscriptions: { 'bd@example.com': 'all' },
    });
  });

  test('never overwrites a project', async () => {
    const { pid } = await assay.createProject({ pid: 'chosen-id' });
    expect(await assay.outsider.send('POST', '/api/project/create', { pid, name: 'Mine' })).toMatchObject(
      refusal(409, 'pid'),
    );
    expect((await read(pid)).name).toBe('Audit');
  });

  test('says whether a name or abbreviation is in use, whatever its case', async () => {
    const { pid } = await assay.createProject({ name: 'Über Swap', abbreviation: 'UBS' });
    const check = (query) => assay.outsider.get(`/api/project/check?${new URLSearchParams(query)}`);
    expect(await check({ name: 'über swap', abbreviation: 'ubx' })).toEqual({
      name: true,
      abbreviation: false,
    });
    expect(await check({ name: 'Über Swap', abbreviation: 'UBS', pid })).toEqual({
      name: false,
      abbreviation: false,
    });
    await update(pid, { name: 'Renamed' });
    expect(await check({ name: 'Über Swap', abbreviation: 'ubs' })).toEqual({
      name: false,
      abbreviation: true,
    });
  });
});

test.each([
  [{ name: '  ' }, 'name: Required'],
  [{ days: -1 }, 'days'],
  [{ name: null }, 'name'],
  [{ pid: 'another' }, 'pid'],
  [{ timeline: [{ time: 1_797_000_000, event: 'Block time' }] }, 'timeline[0].time'],
  [{ status: 'finished' }, 'status'],
  [{ kind: 'template' }, 'kind'],
  [{ assignees: ['auditor'] }, 'assignees[0]: Not an e-mail address'],
  [{ schedule: ['2027-02-30'] }, 'schedule[0]: Not a real date'],
  [{ schedule: ['2027-03-02', '2027-03-01'] }, 'schedule: Ends before it starts'],
  [{ sources: [{ platform: 'svn', repo: 'a', commit: 'b' }] }, 'sources[0].platform'],
  [{ sources: [{ owner: 'a', repo: 'b' }] }, 'Missing owner/repo/commit'],
  [{ sources: [{ repo: 'b', commit: 'c' }] }, 'Missing owner/repo/commit'],
  [{ subscriptions: { 'bd@example.com': 'loud' } }, 'subscriptions.bd@example.com'],
  [{ transactions: [{ chain: 'bsc', hash: '0x12' }] }, 'transactions[0].hash'],
  [{ stage: 'check-completed' }, 'stage'],
  [{ relatedPid: 'nowhere' }, 'relatedPid: Unknown relevant project'],
  [{ incidentFid: '123' }, 'incidentFid'],
  ['{"name": ', 'body: Not JSON'],
  [[], 'body'],
])('refuses bad input %#, names the field and changes nothing', async (body, reason) => {
  const project = await assay.createProject();
  const sent = typeof body === 'string' || Array.isArray(body) ? body : { client: 'Changed', ...body };
  expect(await update(project.pid, sent)).toMatchObject(refusal(400, reason));
  expect(await read(project.pid)).toEqual(project);
});

test('keeps a text of nearly 1 MB whole', async () => {
  const notes = '审'.repeat(349_000);
  const { pid } = await assay.createProject({ notes });
  await update(pid, { client: 'Later' });
  expect((await read(pid)).notes).toBe(notes);
});

test('an update that changes nothing writes nothing', async () => {
  const project = await assay.createProject();
  expect((await update(project.pid, project)).body).toEqual(project);
  expect(await assay.admin.get(`/api/log/activity/project/${project.pid}`)).toHaveLength(1);
});

describe('status', () => {
  const transitions = {
    scheduled: 'ongoing archived canceled pending delivered',
    ongoing: 'scheduled discussing pending archived canceled',
    discussing: 'ongoing scheduled pending archived canceled',
    paused: '',
    pending: 'remediating delivered archived canceled',
    remediating: 'delivered archived canceled',
    delivered: 'archived canceled',
    archived: 'canceled',
    deleted: '',
    canceled: '',
  };
  const statuses = Object.keys(transitions);

  test.each(statuses.flatMap((from) => statuses.map((to) => [from, to])))(
    'from %s to %s',
    async (from, to) => {
      const { pid } = await assay.createProject();
      await override(pid, from);
      const allowed = from === to || transitions[from].split(' ').includes(to);
      const reply = await update(pid, { status: to.toUpperCase() });
      const refused =
        to === 'deleted'
          ? refusal(403, 'Unauthorized')
          : refusal(400, 'Project status transition is not allowed');
      expect(reply).toMatchObject(allowed ? { status: 200 } : refused);
      expect((await read(pid)).status).toBe(allowed ? to : from);
    },
  );

  test("stamps Client Reviewing itself, whatever the caller's clock says", async () => {
    const { pid, created } = await assay.createProject();
    const { body } = await update(pid, { pid, status: 'pending', pending: 5 });
    expect(body.pending).toBeGreaterThanOrEqual(created);
  });

  test("a super-admin's change to deleted is the soft delete", async () => {
    const { pid } = await assay.createProject();
    expect((await update(pid, { pid, status: 'deleted' }, 'admin')).body.status).toBe('deleted');
    expect((await assay.admin.get(`/api/log/activity/project/${pid}`))[0].action).toBe('delete');
    expect(await update('preset', { status: 'deleted' }, 'admin')).toMatchObject(refusal(400, 'library'));
  });

  test('takes the legacy spellings, and stamps the first and the latest time', async () => {
    const { pid } = await assay.createProject();
    const first = (await update(pid, { status: 'ongoing' })).body;
    expect(first.ongoing).toBeGreaterThanOrEqual(first.created);
    expect(first.ongoing_latest).toBeUndefined();
    expect((await update(pid, { status: '?' })).body.status).toBe('discussing');
    const again = (await update(pid, { status: 'ongoing', ongoing: 5 })).body;
    expect(again.ongoing).toBe(first.ongoing);
    expect(again.ongoing_latest).toBeGreaterThanOrEqual(again.discussing);
    expect((await update(pid, { status: 'schedule' })).body.status).toBe('scheduled');
  });

  test('refuses to reschedule a delivered project', async () => {
    const { pid } = await assay.createProject({ schedule: ['2027-01-04'] });
    await update(pid, { status: 'delivered' });
    expect(await update(pid, { schedule: ['2027-01-05'] })).toMatchObject(
      refusal(400, 'The schedule of a delivered project cannot be updated'),
    );
    expect((await update(pid, { schedule: ['2027-01-04'], client: 'Same dates' })).status).toBe(200);
  });

  test('a project from before 2022 moves only once a super-admin sets its flag', async () => {
    const old = { name: 'Old', created: '2021-12-31T23:59:59Z', assignees: ['auditor@example.com'] };
    expect(await assay.lead.send('POST', '/api/project/create', old)).toMatchObject(refusal(403, 'created'));
    const { pid } = await assay.admin.post('/api/project/create', old);
    expect(await update(pid, { status: 'ongoing' })).toMatchObject(refusal(400, 'transition is not allowed'));
    expect(await update(pid, { pending: true, status: 'ongoing' }, 'lead')).toMatchObject(
      refusal(403, 'pending'),
    );
    await update(pid, { pending: true }, 'admin');
    expect((await update(pid, { status: 'ongoing' })).body.status).toBe('ongoing');

    const recent = await assay.admin.post('/api/project/create', { ...old, created: '2022-01-01T00:00:00Z' });
    expect((await update(recent.pid, { status: 'ongoing' })).status).toBe(200);
  });

  test('an override needs a reason and is logged, and only a super-admin touches deleted', async () => {
    const { pid } = await assay.createProject();
    expect(await assay.lead.send('POST', `/api/project/${pid}/override`, { status: 'paused' })).toMatchObject(
      refusal(400, 'reason'),
    );
    expect((await override(pid, 'paused', 'lead')).body.status).toBe('paused');
    const [entry] = await assay.lead.get(`/api/log/activity/project/${pid}`);
    expect(entry).toMatchObject({
      action: 'override',
      user: 'lead@example.com',
      details: 'scheduled → paused (Because)',
    });

    expect(await override(pid, 'deleted', 'lead')).toMatchObject(refusal(403, 'Unauthorized'));
    await assay.admin.delete(`/api/project/${pid}/delete`);
    expect(await override(pid, 'ongoing', 'lead')).toMatchObject(refusal(403, 'Unauthorized'));
    expect((await override(pid, 'ongoing')).body.status).toBe('ongoing');
  });
});

test('only a lead makes themselves a reviewer, under any address', async () => {
  const { pid } = await assay.createProject();
  expect(await update(pid, { reviewer: ['auditor@example.io'] })).toMatchObject(refusal(403, 'reviewer'));
  expect((await update(pid, { reviewer: ['auditor2@example.com'] })).status).toBe(200);
  expect((await update(pid, { reviewer: ['lead@example.com'] }, 'lead')).status).toBe(200);
});

describe('an incident', () => {
  const stages = ['case-created', 'check-completed', 'reviewed', 'finished'];

  test.each(stages.flatMap((_, from) => stages.map((_, to) => [from, to])))(
    'goes from stage %i to %i',
    async (from, to) => {
      const { pid } = await assay.createProject({ type: 'incident' });
      for (const stage of stages.slice(1, from + 1)) await update(pid, { stage });
      const reply = await update(pid, { stage: stages[to] });
      expect(reply).toMatchObject(
        to < from ? refusal(400, 'reason') : to > from + 1 ? refusal(400, 'stage') : { status: 200 },
      );
      const withReason = await update(pid, { stage: stages[to], reason: 'New evidence' });
      expect(withReason.status).toBe(to > from + 1 ? 400 : 200);
    },
  );

  test('takes its types from its attack tags, and keeps its timeline in order', async () => {
    const related = await assay.createProject();
    const timeline = [
      { time: '2026-05-01T12:00:00+02:00', event: 'Paused' },
      { time: '2026-05-01T09:30:00Z', event: 'Attack' },
    ];
    const incident = await assay.createProject({
      type: 'incident',
      tags: ['RugPull', 'FlashLoan'],
      timeline,
      relatedPid: related.pid,
    });
    expect(incident).toMatchObject({
      stage: 'case-created',
      incidentTypes: ['rug_pull'],
      relatedPid: related.pid,
    });
    expect(incident.timeline.map(({ time }) => time)).toEqual([
      Date.UTC(2026, 4, 1, 9, 30),
      Date.UTC(2026, 4, 1, 10),
    ]);
  });
});

describe('two people saving at once', () => {
  test('keep both edits of different fields, even from whole stale records', async () => {
    const project = await assay.createProject({ client: 'Old', notes: 'Old' });
    await update(project.pid, { ...project, client: 'New client' });
    const { body } = await update(project.pid, { ...project, notes: 'New notes' }, 'reviewer');
    expect(body).toMatchObject({ client: 'New client', notes: 'New notes', rev: 3 });
  });

  test('get both values when they edit the same field', async () => {
    const { pid, rev } = await assay.createProject();
    await update(pid, { rev, notes: 'Theirs' });
    const reply = await update(pid, { rev, notes: 'Yours', client: 'Also yours' }, 'reviewer');
    expect(reply).toMatchObject({
      status: 409,
      body: { rev: 2, conflicts: [{ field: 'notes', yours: 'Yours', theirs: 'Theirs' }] },
    });
    expect(await read(pid)).toMatchObject({ notes: 'Theirs', client: '' });
  });

  test('lose nothing when their requests overlap', async () => {
    const { pid, rev } = await assay.createProject();
    const fields = [
      'name',
      'client',
      'notes',
      'description',
      'recommendation',
      'functions',
      'scope',
      'abbreviation',
    ];
    const replies = await Promise.all(fields.map((field) => update(pid, { rev, [field]: field })));
    expect(replies.map(({ status }) => status)).toEqual(fields.map(() => 200));
    expect(await read(pid)).toMatchObject(Object.fromEntries(fields.map((field) => [field, field])));
  });
});

test('to-dos are added, changed and removed', async () => {
  const { pid } = await assay.createProject();
  const base = `/api/project/${pid}/todo`;
  const todo = await assay.bd.post(`${base}/create`, { title: 'Ask for the commit', priority: 'Very High' });
  expect(todo).toMatchObject({ status: 'todo', priority: 'very-high' });
  await assay.auditor.patch(`${base}/${todo.id}/update`, { status: 'DONE' });
  expect(await assay.auditor.get(`${base}/list`)).toMatchObject([
    { title: 'Ask for the commit', status: 'done', rev: 2 },
  ]);
  await assay.auditor.delete(`${base}/${todo.id}/delete`);
  expect(await assay.auditor.get(`${base}/list`)).toEqual([]);
});
