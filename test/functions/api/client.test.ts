import { expect, test } from 'vitest';
import { useAssay } from '#test/support/assay.ts';

const assay = useAssay();

const nora = { name: 'Nora', email: 'nora@harbor.example' };
const create = (fields) => assay.bd.post('/api/client/create', fields);
const update = ({ id }, fields) => assay.bd.patch(`/api/client/${id}/update`, fields);
const namesUnder = async (user, { id }, kind) =>
  (await assay[user].get(`/api/client/${id}/${kind}`)).map(({ name }) => name);

test('gathers the projects and quotes that give its name, as far as the viewer may see them', async () => {
  await assay.createProject({ name: 'Before', client: ' harbor  LABS' });
  const client = await create({ name: 'Harbor Labs', aliases: ['Harbour'] });
  const { pid } = await assay.createProject(
    { name: 'After', client: 'Harbour', assignees: ['auditor2@example.com'] },
    'auditor2',
  );
  await assay.createProject({ name: 'Other', client: 'Harbor' });
  await assay.bd.post('/api/quote/create', { name: 'Next', client: 'Harbor Labs' });

  expect(await namesUnder('bd', client, 'projects')).toEqual(['After', 'Before']);
  expect(await namesUnder('auditor', client, 'projects')).toEqual(['Before']);
  expect(await namesUnder('outsider', client, 'projects')).toEqual([]);
  expect(await namesUnder('lead', client, 'quotes')).toEqual(['Next']);
  expect(await namesUnder('auditor', client, 'quotes')).toEqual([]);

  await assay.bd.patch(`/api/project/${pid}/update`, { client: 'Someone else' });
  expect(await namesUnder('bd', client, 'projects')).toEqual(['Before']);
});

test('keeps its history across a rename, and back', async () => {
  const client = await create({ name: 'Quill' });
  await assay.createProject({ name: 'Token', client: 'Quill' });
  expect(await update(client, { name: 'Nib' })).toMatchObject({ name: 'Nib', aliases: ['Quill'] });
  expect(await namesUnder('bd', client, 'projects')).toEqual(['Token']);
  expect(await update(client, { name: 'Quill' })).toMatchObject({ name: 'Quill', aliases: ['Nib'] });
});

test('gives a name to one client, even when five ask at once, and frees it on deletion', async () => {
  const replies = await Promise.all(
    Array.from({ length: 5 }, () => assay.bd.send('POST', '/api/client/create', { name: 'Ember' })),
  );
  expect(replies.map(({ status }) => status).sort()).toEqual([200, 409, 409, 409, 409]);
  expect(
    (await assay.bd.send('POST', '/api/client/create', { name: 'Ash', aliases: ['EMBER'] })).body.reason,
  ).toBe('aliases: Another client already goes by "Ember"');
  const { id } = replies.find(({ status }) => status === 200).body;
  await assay.bd.delete(`/api/client/${id}/delete`);
  expect((await assay.bd.send('GET', `/api/client/${id}`)).status).toBe(404);
  await create({ name: 'ember' });
});

test("keeps a contact's id through a new address or a list sent without ids", async () => {
  const client = await create({ name: 'Alder', contacts: [nora] });
  const [{ id }] = client.contacts;
  const renamed = await update(client, {
    contacts: [
      { name: 'Sam', email: 'sam@harbor.example', id: 'forged' },
      { ...nora, name: 'Nora L' },
    ],
  });
  expect(renamed.contacts.map((contact) => contact.id)).toEqual([expect.not.stringMatching(/forged/), id]);
  const moved = await update(client, {
    contacts: [nora, { id, name: 'Nora L', email: 'NL@harbor.example' }],
  });
  expect(moved.contacts[1]).toMatchObject({ id, email: 'nl@harbor.example' });
  expect(moved.contacts[0].id).not.toBe(id);
});

test.each([
  [{ name: ' ' }, /^name: Required/],
  [{ name: 'A', contacts: [{ name: 'X', email: 'x' }] }, /^contacts.*email: Not an e-mail address/],
  [{ name: 'A', contacts: [nora, nora] }, /^contacts.*email: Another contact has this address/],
])('refuses %j by naming the field', async (body, reason) => {
  expect(await assay.bd.send('POST', '/api/client/create', body)).toMatchObject({
    status: 400,
    body: { reason: expect.stringMatching(reason) },
  });
});

test('merges edits of different fields, and refuses a clash', async () => {
  const client = await create({ name: 'Basalt' });
  await update(client, { notes: 'Pays late', rev: 1 });
  expect(await update(client, { website: 'https://basalt.example', rev: 1 })).toMatchObject({
    notes: 'Pays late',
    rev: 3,
  });
  expect(
    (await assay.lead.send('PATCH', `/api/client/${client.id}/update`, { notes: 'Pays', rev: 1 })).status,
  ).toBe(409);
});

test("the firm's changelog shows each viewer only what they may open", async () => {
  await create({ name: 'Logged client' });
  const { pid } = await assay.createProject({ name: 'Logged project' });
  await assay.bd.post('/api/quote/create', { name: 'Logged quote' });
  await assay.admin.patch('/api/firm/update', { name: 'Logged firm' });
  await assay.admin.post(`/api/log/activity/push?pid=${pid}`, {
    type: 'page',
    action: 'view',
    title: 'Logged visit',
  });
  const seenBy = async (user) =>
    (await assay[user].get('/api/log/activity/changelog')).flatMap(
      ({ title }) => /^Logged (.*)/.exec(title)?.[1] ?? [],
    );

  expect(await seenBy('admin')).toEqual(['firm', 'quote', 'project', 'client']);
  expect(await seenBy('bd')).toEqual(['quote', 'project', 'client']);
  expect(await seenBy('auditor')).toEqual(['project', 'client']);
  expect(await seenBy('outsider')).toEqual(['client']);
});
