import { expect, test } from 'vitest';
import { publishingApi } from '#shared/contracts/portal.ts';
import { useAssay } from '#test/support/assay.ts';
import { refusal } from '#test/support/samples.ts';

const assay = useAssay();
const PNG = Buffer.from('89504e470d0a1a0a0000000d49484452', 'hex');

async function attach(pid, name, bytes, by = 'auditor', fields = {}) {
  const base = `/api/report/${pid}/attachments`;
  const { id, url } = await assay[by].post(`${base}/create`, { name, size: bytes.length, ...fields });
  await fetch(url, { method: 'PUT', body: bytes });
  return { url, ...(await assay[by].post(`${base}/${id}/complete`)) };
}

test('an attachment is typed by its content, and cannot be overwritten once stored', async () => {
  const { pid } = await assay.createProject();
  const image = await attach(pid, 'shot.txt', PNG);
  await attach(pid, 'image.png', Buffer.from('<svg onload="alert(1)"/>'));
  expect(await assay.bd.get(`/api/report/${pid}/attachments/list`)).toMatchObject([
    { contentType: 'image/png' },
    { contentType: 'application/octet-stream' },
  ]);

  await fetch(image.url, { method: 'PUT', body: Buffer.alloc(PNG.length) });
  await assay.auditor.post(`/api/report/${pid}/attachments/${image.id}/complete`);
  expect(await assay.bd.get(`/api/report/${pid}/attachments/${image.id}`)).toEqual(PNG);
});

test('a fork has its own copy of an attachment, and none of a deleted one', async () => {
  const { pid } = await assay.createProject();
  const { id } = await attach(pid, 'shot.png', PNG);
  const fork = await assay.admin.post(`/api/project/${pid}/fork`, {});
  await assay.auditor.delete(`/api/report/${pid}/attachments/${id}/delete`);
  expect(await assay.bd.get(`/api/report/${pid}/attachments/list`)).toEqual([]);
  const later = await assay.admin.post(`/api/project/${pid}/fork`, {});
  expect(await assay.bd.get(`/api/report/${fork.pid}/attachments/${id}`)).toEqual(PNG);
  expect((await assay.bd.send('GET', `/api/report/${later.pid}/attachments/${id}`)).status).toBe(404);
});

test('refuses an attachment over the limit, and one whose bytes never came', async () => {
  const base = `/api/report/${(await assay.createProject()).pid}/attachments`;
  expect(
    await assay.auditor.send('POST', `${base}/create`, { name: 'a', size: 50 * 2 ** 20 + 1 }),
  ).toMatchObject(refusal(413, '50 MB'));
  const { id } = await assay.auditor.post(`${base}/create`, { name: 'a', size: 50 * 2 ** 20 });
  expect(await assay.auditor.send('POST', `${base}/${id}/complete`)).toMatchObject(
    refusal(400, 'not arrived'),
  );
  expect(await assay.auditor.get(`${base}/list`)).toEqual([]);
});

test("a template's images come with its texts", async () => {
  const template = await assay.reviewer.post('/api/project/create', { name: 'Standard', kind: 'template' });
  const { id } = await attach(template.pid, 'method.png', PNG, 'reviewer');
  const { pid } = await assay.createProject({ templates: [template.pid] });
  expect(await assay.bd.get(`/api/report/${pid}/attachments/${id}`)).toEqual(PNG);
});

test('a finding from the library brings the images that it shows, and no others', async () => {
  const { id } = await attach('preset', 'flow.png', PNG, 'reviewer');
  await attach('preset', 'other.png', PNG, 'reviewer');
  const { pid } = await assay.createProject();
  const draft = { title: 'Standard', description: `![flow](attachment:${id})`, origin: { type: 'preset' } };
  await assay.auditor.post(`/api/finding/${pid}/create`, [draft]);
  expect(await assay.bd.get(`/api/report/${pid}/attachments/list`)).toMatchObject([{ name: 'flow.png' }]);
  expect(await assay.bd.get(`/api/report/${pid}/attachments/${id}`)).toEqual(PNG);
});

async function withEvidence(type) {
  const { pid } = await assay.createProject({ name: `Evidence of a ${type}`, type });
  const [{ fid }] = await assay.auditor.post(`/api/finding/${pid}/create`, [{ title: 'Open admin page' }]);
  const { id } = await attach(pid, 'shot.png', PNG, 'auditor', { fid });
  const { call } = assay.client('auditor');
  const seen = (query) => assay.auditor.send('GET', `/api/portal/${pid}/file?${query}`);
  const publish = () => call(publishingApi.findings, { params: { pid }, body: [{ fid }] });
  return { pid, fid, id, call, seen, publish };
}

test.each([
  ['pentest', 200],
  ['audit', 404],
])(
  'once its finding is published, the portal answers for evidence in the %s with %i',
  async (type, status) => {
    const { id, seen, publish } = await withEvidence(type);
    expect((await seen(`attachment=${id}`)).status).toBe(404);
    await publish();
    expect((await seen(`attachment=${id}`)).status).toBe(status);
  },
);

test('an edited picture replaces its original, and versions made with that no longer reach the client', async () => {
  const { pid, fid, id, call, seen } = await withEvidence('pentest');
  const publishVersion = (version) => call(publishingApi.version, { params: { pid, version }, body: [] });
  await assay.auditor.post(`/api/report/${pid}/version/create`, {});
  await publishVersion('1');

  const redacted = Buffer.concat([PNG, Buffer.from('black')]);
  await attach(pid, 'shot.png', redacted, 'auditor', { fid, replaces: id });
  expect(await assay.auditor.get(`/api/report/${pid}/attachments/list`)).toMatchObject([
    { id, size: redacted.length },
  ]);
  expect((await seen(`attachment=${id}`)).body).toEqual(redacted);
  expect(await seen('version=1')).toMatchObject(refusal(409, 'edited since'));
  await expect(publishVersion('1')).rejects.toThrow('edited since');
  await assay.auditor.post(`/api/report/${pid}/version/create`, {});
  await publishVersion('2');
});
