import { beforeEach, expect, test } from 'vitest';
import { useAssay } from '#test/support/assay.ts';
import { refusal } from '#test/support/samples.ts';

const assay = useAssay();
let pid;
let base;

beforeEach(async () => {
  ({ pid } = await assay.createProject());
  base = `/api/comment/${pid}`;
});

test('a thread stays at its place, one level deep, and knows whom it mentions', async () => {
  const text = 'See this, @Reviewer and @bd@example.com. Not `@auditor`, me@auditor or @outsider.';
  const first = await assay.auditor.post(`${base}/create`, {
    location: 'finding:1',
    text,
    internal: true,
    author: 'lead@example.com',
  });
  expect(first).toMatchObject({
    target: pid,
    author: 'auditor@example.com',
    mentions: ['reviewer@example.com', 'bd@example.com'],
    resolved: false,
  });
  const reply = await assay.bd.post(`${base}/create`, { parent: first.id, text: 'Seen' });
  await assay.auditor.post(`${base}/create`, { parent: reply.id, location: 'elsewhere', text: 'Thanks' });
  await assay.auditor.post(`${base}/create`, { location: 'finding:2', text: 'Other' });

  const inThread = { parent: first.id, internal: true };
  expect(await assay.lead.get(`${base}/list?location=finding:1`)).toMatchObject([
    { text },
    inThread,
    inThread,
  ]);
  expect(await assay.lead.get(`${base}/list`)).toHaveLength(4);
  expect(await assay.bd.send('POST', `${base}/create`, { text: ' ' })).toMatchObject(
    refusal(400, 'text: Required'),
  );
});

test('only its author edits or deletes a comment, but anyone resolves it', async () => {
  const comment = await assay.auditor.post(`${base}/create`, { text: 'Mine' });
  const send = (by, verb, body) => assay[by].send('POST', `${base}/by/${comment.id}/${verb}`, body);
  expect((await send('lead', 'update', { text: 'Theirs' })).status).toBe(403);
  expect((await send('lead', 'delete')).status).toBe(403);
  expect((await send('bd', 'update', { ...comment, resolved: true })).body.resolved).toBe(true);
  expect((await send('auditor', 'update', { ...comment, text: 'For @bd' })).body).toMatchObject({
    resolved: true,
    mentions: ['bd@example.com'],
  });
  await send('auditor', 'delete');
  expect(await assay.auditor.get(`${base}/list`)).toEqual([]);
});

test('deleting a comment keeps its replies', async () => {
  const { id } = await assay.auditor.post(`${base}/create`, { text: 'Question' });
  await assay.reviewer.post(`${base}/create`, { parent: id, text: 'Answer' });
  await assay.auditor.post(`${base}/by/${id}/delete`);
  expect(await assay.auditor.get(`${base}/list`)).toMatchObject([
    { text: '', deleted: true },
    { text: 'Answer' },
  ]);
});

test('a comment on a version is anchored to that version and place', async () => {
  const on = (version) => `/api/report/${pid}/version/${version}`;
  for (const _ of [1, 2]) await assay.auditor.post(`/api/report/${pid}/version/create`, {});
  expect(await assay.bd.post(`${on(1)}/comment?location=summary`, [{ text: 'Too long' }])).toMatchObject([
    { version: 1, location: 'summary' },
  ]);
  expect(await assay.bd.get(`${on(1)}/comments?location=summary`)).toMatchObject([{ text: 'Too long' }]);
  for (const path of [`${on(1)}/comments?location=appendix`, `${on(2)}/comments`, `${base}/list`])
    expect(await assay.bd.get(path)).toEqual([]);
  expect((await assay.bd.send('POST', `${on(3)}/comment`, [{ text: 'x' }])).status).toBe(404);
});

test('a thread whose first comment is deleted can be resolved with the whole record', async () => {
  const first = await assay.auditor.post(`${base}/create`, { text: 'Why?', location: null, internal: null });
  await assay.bd.post(`${base}/create`, { parent: first.id, text: 'Because' });
  const update = `${base}/by/${first.id}/update`;
  expect(await assay.auditor.send('POST', update, { text: ' ' })).toMatchObject(
    refusal(400, 'text: Required'),
  );
  await assay.auditor.post(`${base}/by/${first.id}/delete`, first);
  const [emptied] = await assay.bd.get(`${base}/list`);
  expect(await assay.bd.post(update, { ...emptied, resolved: true })).toMatchObject({ resolved: true });
});
