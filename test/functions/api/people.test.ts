import { afterEach, describe, expect, test, vi } from 'vitest';
import { useAssay } from '#test/support/assay.ts';
import { refusal } from '#test/support/samples.ts';

const assay = useAssay();
afterEach(() => vi.useRealTimers());

let serial = 0;
async function newUser(fields) {
  const email = `person${++serial}@example.com`;
  await assay.admin.post('/api/admin/user/create', { email, name: 'Person', ...fields });
  return { email, ...(await assay.signIn(email)) };
}
const change = (email, body, by = assay.admin) => by.send('PATCH', `/api/admin/user/${email}/update`, body);
const statusOf = async (caller, path = '/api/auth/me') => (await caller.send('GET', path)).status;

describe('the same person', () => {
  test('signs in under any company domain, but not under a foreign one', async () => {
    expect((await (await assay.signIn(' Auditor@EXAMPLE.org')).get('/api/auth/me')).email).toBe(
      'auditor@example.com',
    );
    expect(
      (await assay.nobody.send('POST', '/api/auth/local', { email: 'auditor@example.net' })).status,
    ).toBe(401);
  });

  test('is not a member by a foreign address with their local part', async () => {
    const { pid } = await assay.createProject({ assignees: ['outsider@example.net'] });
    expect(await statusOf(assay.outsider, `/api/project/${pid}`)).toBe(403);
    expect(await assay.outsider.get('/api/project/list')).toEqual([]);
  });

  test('has one account', async () => {
    const create = (email) => assay.admin.send('POST', '/api/admin/user/create', { email, name: 'Twin' });
    expect(await create('auditor@example.io')).toMatchObject(refusal(409, 'auditor@example.com'));
    expect(await create('guest@example.net')).toMatchObject(refusal(400, 'email'));
  });
});

test.each(['disabled', 'denied'])('a %s user is locked out at once, with every token', async (flag) => {
  const person = await newUser();
  const api = assay.with((await person.post('/api/token/create', { name: 'CI' })).token);
  await change(person.email, { [flag]: true });
  expect([await statusOf(person), await statusOf(api)]).toEqual([401, 401]);
  expect(await assay.nobody.send('POST', '/api/auth/local', { email: person.email })).toMatchObject(
    refusal(401, 'locked'),
  );
  await change(person.email, { [flag]: false });
  expect(await statusOf(api)).toBe(200);
});

test('the denied list does not hold a super-admin', async () => {
  expect(await statusOf(await newUser({ superadmin: true, denied: true }))).toBe(200);
});

test('a whitelist narrows a member to its projects, and opens no others', async () => {
  const person = await newUser();
  const [listed, unlisted] = [
    await assay.createProject({ assignees: [person.email] }),
    await assay.createProject({ assignees: [person.email] }),
  ];
  const foreign = await assay.createProject();
  await change(person.email, { onlyProjects: [listed.pid, foreign.pid] });
  expect(await person.get('/api/project/list')).toMatchObject([{ pid: listed.pid }]);
  for (const { pid } of [unlisted, foreign]) expect(await statusOf(person, `/api/project/${pid}`)).toBe(403);
});

test('only a super-admin makes admins or changes a super-admin, and nobody locks themselves out', async () => {
  const [admin, person] = [await newUser({ admin: true }), await newUser()];
  expect((await change(person.email, { reviewer: true, admin: false }, admin)).status).toBe(200);
  expect((await change(person.email, { admin: true }, admin)).status).toBe(403);
  expect((await change(admin.email, { superadmin: true }, admin)).status).toBe(403);
  expect(
    (
      await admin.send('POST', '/api/admin/user/create', {
        email: 'x@example.com',
        name: 'X',
        superadmin: true,
      })
    ).status,
  ).toBe(403);
  expect((await change('admin@example.com', { disabled: true }, admin)).status).toBe(403);
  expect(await change('admin@example.com', { superadmin: false })).toMatchObject(refusal(400, 'superadmin'));
});

test("when someone changes unit, their projects follow, and so does the lead's access", async () => {
  const person = await newUser({ unit: 'CS' });
  const { pid } = await person.post('/api/project/create', { name: 'Solo', assignees: [person.email] });
  expect(await statusOf(assay.lead, `/api/project/${pid}`)).toBe(200);
  expect(await change(person.email, { unit: 'Nowhere' })).toMatchObject(refusal(400, 'unit'));
  await change(person.email, { unit: 'Shield' });
  await assay.idle();
  expect((await person.get(`/api/project/${pid}`)).bu).toEqual(['Shield']);
  expect(await statusOf(assay.lead, `/api/project/${pid}`)).toBe(403);
});

test.each([
  [{ domains: [] }, 'domains'],
  [{ domains: ['not a domain'] }, 'domains[0]'],
  [{ domains: ['example.org'] }, 'still signs in on example.com'],
  [{ units: [{ name: 'Shield', head: null, leads: [] }] }, 'still on the roster of CS'],
  [{ units: ['CS', 'cs'].map((name) => ({ name, head: null, leads: [] })) }, 'same name'],
  [
    { units: ['CS', 'Shield'].map((name) => ({ name, head: 'ghost@example.com', leads: [] })) },
    'no user ghost',
  ],
  [{ pausedChecks: ['nonsense'] }, 'pausedChecks'],
])('refuses the settings %j', async (body, reason) => {
  const before = await assay.admin.get('/api/firm');
  expect(await assay.admin.send('PATCH', '/api/firm/update', body)).toMatchObject(refusal(400, reason));
  expect(await assay.admin.get('/api/firm')).toEqual(before);
});

describe('an API token', () => {
  test('is shown once, acts as its owner, and only they revoke it', async () => {
    const person = await newUser();
    const { token, id } = await person.post('/api/token/create', { name: 'CI' });
    expect(await person.get('/api/token/list')).toEqual([
      { id, name: 'CI', created: expect.any(Number), expires: null },
    ]);
    expect((await assay.with(token).get('/api/auth/me')).email).toBe(person.email);
    expect((await assay.auditor.send('DELETE', `/api/token/${id}/delete`)).status).toBe(404);
    await person.delete(`/api/token/${id}/delete`);
    expect(await statusOf(assay.with(token))).toBe(401);
  });

  test('expires', async () => {
    const api = assay.with((await assay.bd.post('/api/token/create', { name: 'Day', days: 1 })).token);
    expect((await api.send('POST', '/api/token/create', { name: 'For ever' })).status).toBe(403);
    expect(await statusOf(api)).toBe(200);
    vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + 86_400_001 });
    expect(await statusOf(api)).toBe(401);
  });
});

test('signing out ends that session alone', async () => {
  const second = await assay.signIn('bd@example.com');
  await second.post('/api/auth/signout');
  expect([await statusOf(second), await statusOf(assay.bd)]).toEqual([401, 200]);
});
