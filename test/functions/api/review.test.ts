import { expect, test } from 'vitest';
import { awaitsReview, overallReview } from '#shared/domain/findings/review.ts';
import { useAssay } from '#test/support/assay.ts';
import { refusal } from '#test/support/samples.ts';

const assay = useAssay();
const addressOf = (name) => `${name}@example.com`;

async function audit(project = {}, fields = {}, author = 'auditor') {
  const { pid } = await assay.createProject(project);
  const base = `/api/finding/${pid}`;
  const { fid } = await assay[author].post(`${base}/create`, { title: 'Flaw', severity: 'major', ...fields });
  await assay.auditor.patch(`/api/report/${pid}/update`, { type: 'final' });
  const edit = (body, by = 'auditor') => assay[by].patch(`${base}/${fid}/update`, body);
  const version = async () => (await assay.auditor.post(`/api/report/${pid}/version/create`, {})).version;
  return {
    pid,
    fid,
    base,
    edit,
    version,
    judge: (status, by = 'reviewer') => edit({ review: { [addressOf(by)]: status } }, by),
    change: (body) => assay.lead.patch(`/api/project/${pid}/update`, body),
    read: async () => (await assay.auditor.get(`${base}/list`))[0],
    sign: async () => assay.reviewer.send('POST', `/api/report/${pid}/version/${await version()}/signoff`),
    queueOf: async (by) => (await assay[by].get('/api/home')).find((each) => each.pid === pid).toReview.count,
  };
}

const two = { reviewer: ['reviewer', 'auditor2'].map(addressOf) };

test('a rejected finding reaches no client: not alone, as a vulnerability, or in a draft', async () => {
  const { pid, fid, judge, version } = await audit();
  await assay.auditor.patch(`/api/report/${pid}/update`, { type: 'draft' });
  const draft = await version();
  await judge('rejected');
  const publish = (what, body) => assay.auditor.send('POST', `/api/portal/${pid}/${what}/publish`, body);
  const refused = refusal(400, 'A reviewer has rejected "Flaw"');
  expect(await publish('findings', [{ fid }])).toMatchObject(refused);
  expect(await publish('vulnerability', { fid })).toMatchObject(refused);
  expect(
    await assay.auditor.send('POST', `/api/report/${pid}/version/${draft}/portal/publish`, []),
  ).toMatchObject(refused);
  await judge('approved');
  expect((await publish('findings', [{ fid }])).status).toBe(200);
});

test('text changed after approval needs every approval again before a final version is signed', async () => {
  const { base, fid, edit, judge, sign, queueOf } = await audit(two);
  await judge('approved');
  const { rev } = await judge('approved', 'auditor2');
  await edit({ impact: 'All funds are lost.' });
  expect(await sign()).toMatchObject(refusal(400, 'lack approval'));
  const unseen = { rev, review: { [addressOf('reviewer')]: 'approved' } };
  expect((await assay.reviewer.send('PATCH', `${base}/${fid}/update`, unseen)).status).toBe(409);

  expect((await judge('approved')).editedSinceApproval).toBe(true);
  expect([await queueOf('reviewer'), await queueOf('auditor2')]).toEqual([0, 1]);
  expect((await sign()).status).toBe(400);
  await judge('approved', 'auditor2');
  expect((await sign()).body.signOff).toBe('signedoff');
});

test("a pentest's evidence is part of what was approved", async () => {
  const { pid, fid, judge, read } = await audit({ type: 'pentest' });
  await judge('approved');
  const { id, url } = await assay.auditor.post(`/api/report/${pid}/attachments/create`, {
    fid,
    name: 'a.txt',
    size: 1,
  });
  await fetch(url, { method: 'PUT', body: 'a' });
  await assay.auditor.post(`/api/report/${pid}/attachments/${id}/complete`);
  expect((await read()).editedSinceApproval).toBe(true);
  await judge('approved');
  await assay.auditor.delete(`/api/report/${pid}/attachments/${id}/delete`);
  expect((await read()).editedSinceApproval).toBe(true);
});

test.each([
  ['an edit that does not reset the review', ({ edit }) => edit({ impact: 'Clearer' })],
  ['a new request', ({ base }) => assay.auditor.post(`${base}/review/request`)],
])("requested changes go back to the reviewer's queue after %s, with their note", async (_, answer) => {
  const subject = await audit();
  await subject.judge({ status: 'disputed', note: 'Say what is lost' });
  expect(await subject.queueOf('reviewer')).toBe(0);
  await answer(subject);
  expect(await subject.queueOf('reviewer')).toBe(1);
  const [finding, project] = [await subject.read(), await assay.auditor.get(`/api/project/${subject.pid}`)];
  expect([awaitsReview(finding, project), overallReview(finding, project)]).toEqual([true, 'disputed']);
  expect(finding.review[addressOf('reviewer')].note).toBe('Say what is lost');
});

test("a removed reviewer's objection blocks nothing, and their approval approves nothing", async () => {
  const { judge, change, sign, read } = await audit(two);
  await judge('disputed', 'auditor2');
  await judge('approved');
  expect((await sign()).status).toBe(400);
  await change({ reviewer: [addressOf('reviewer')] });
  expect((await sign()).status).toBe(200);
  const project = await change({ reviewer: [addressOf('lead')] });
  expect(overallReview(await read(), project, 'lenient')).toBeUndefined();
});

test("a lead's approval of a reviewer's own finding counts, though the project doesn't list them", async () => {
  const { judge, sign } = await audit({}, {}, 'reviewer');
  await judge('approved', 'lead');
  expect((await sign()).status).toBe(200);
});

test('a verdict or a note rates nothing anew when the rules have changed, and an edit does', async () => {
  const privilege = { category: ['privilege'], severity: 'medium', status: 'resolved' };
  const { edit, judge, change } = await audit({ alternativeMode: true }, privilege);
  await change({ alternativeMode: false });
  expect(await judge('approved')).toMatchObject(privilege);
  expect(await edit({ notes: 'Mine' })).toMatchObject({
    ...privilege,
    review: { [addressOf('reviewer')]: {} },
  });
  expect(await edit({ title: 'Reworded' })).toMatchObject({
    severity: 'major',
    status: 'partially-resolved',
  });
});

test("a change of the project's type and back loses no rating and no approval", async () => {
  const { edit, judge, change, read } = await audit(two, { severity: 'optimization' });
  await judge('approved');
  await change({ type: 'pentest' });
  await judge('approved', 'auditor2');
  await edit({ ...(await read()), notes: 'The whole record, sent back' });
  const project = await change({ type: 'audit' });
  const finding = await read();
  expect([finding.severity, overallReview(finding, project)]).toEqual(['optimization', 'approved']);
});
