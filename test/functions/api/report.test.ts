import { beforeEach, expect, test } from 'vitest';
import { useAssay } from '#test/support/assay.ts';
import { pdfText } from '#test/support/pdf.ts';
import { at, refusal, smallRepository } from '#test/support/samples.ts';

const assay = useAssay();
let pid;

beforeEach(async () => {
  ({ pid } = await assay.createProject({ name: 'Vault 金库', abbreviation: 'VLT' }));
});

const addFindings = (findings) => assay.auditor.post(`/api/finding/${pid}/create`, findings);
const updateFinding = ({ fid }, body, by = 'auditor') =>
  assay[by].patch(`/api/finding/${pid}/${fid}/update`, body);
const createVersion = (body = {}, by = 'auditor') =>
  assay[by].post(`/api/report/${pid}/version/create`, body);
const idsIn = async ({ version }) =>
  (await assay.bd.get(`/api/report/${pid}/version/${version}`)).findings.map(
    ({ id, title }) => `${id} ${title}`,
  );

async function download(version) {
  await assay.idle();
  return assay.bd.send('GET', `/api/report/${pid}/version/${version}/export?format=pdf`);
}

test('the working report takes legacy forms, and strips checksums', async () => {
  const report = await assay.auditor.patch(`/api/report/${pid}/update`, {
    overview: 'Fine',
    codebase: ['https://a.example', 'https://b.example'],
    checksums: ['x'],
  });
  expect(report).toMatchObject({
    type: 'draft',
    summary: 'Fine',
    codebase: '- <https://a.example>\n- <https://b.example>',
  });
  expect(report).not.toHaveProperty('checksums');
  expect(await assay.bd.get(`/api/report/${pid}`)).toEqual(report);
});

test('a version is built from the stored records, never changes, and downloads as a PDF', async () => {
  const { sid } = await assay.upload(pid, smallRepository());
  const [finding] = await addFindings([
    {
      title: 'Deposits are stuck',
      severity: 'major',
      notes: 'Internal remark',
      locations: [at(`${sid}/contracts/Vault.sol`, 8)],
    },
    { title: 'Hidden one', visible: false },
    { title: 'A note', type: 'note' },
  ]);
  const header = await createVersion({ findings: [{ title: 'Forged' }] });
  expect(header).toMatchObject({
    version: 1,
    name: 'DFT-Vault 金库__1',
    findingCount: 1,
    signOff: 'pending',
  });
  await updateFinding(finding, { title: 'Changed later' });
  expect(await idsIn(header)).toEqual(['VAU-01 Deposits are stuck']);

  const { body, headers } = await download(1);
  expect(headers.get('content-disposition')).toContain(encodeURIComponent('DFT-Vault 金库__1.pdf'));
  const text = (await pdfText(body)).join('\n');
  for (const shown of ['VAU-01', 'Deposits are stuck', 'msg.value', 'contracts/Vault.sol'])
    expect(text).toContain(shown);
  for (const hidden of ['Hidden one', 'A note', 'Internal remark', 'Forged'])
    expect(text).not.toContain(hidden);
  expect(await assay.bd.send('GET', `/api/report/${pid}/version/2/export`)).toMatchObject(
    refusal(404, 'no version 2'),
  );
});

test("a location in someone else's source brings none of their code into the PDF", async () => {
  const theirs = await assay.outsider.post('/api/project/create', { name: 'Theirs' });
  const { sid } = await assay.upload(theirs.pid, 'contract Confidential {}\n', {
    name: 'Secret.sol',
    by: 'outsider',
  });
  await addFindings([{ title: 'Peek', locations: [at(`${sid}/Secret.sol`, 1)] }]);
  await createVersion();
  const text = (await pdfText((await download(1)).body)).join('\n');
  expect(text).toContain('Peek');
  expect(text).not.toContain('Confidential {}');
});

test('display ids follow severity at first, and are then never renumbered or reused', async () => {
  const inPair = (title, severity) => ({ title, severity, locations: [at('src/Pair.sol', 1)] });
  const [small, big] = await addFindings([
    inPair('small', 'minor'),
    inPair('big', 'critical'),
    { title: 'general', severity: 'info' },
  ]);
  expect(await idsIn(await createVersion())).toEqual(['PAI-01 big', 'PAI-02 small', 'VLT-01 general']);

  expect(
    await updateFinding(big, { triage: { status: 'invalid', reasons: ['Incorrect finding'] } }),
  ).toMatchObject({ visible: false, ids: [] });
  const [newer] = await addFindings([inPair('newer', 'major')]);
  await assay.auditor.patch(`/api/finding/${pid}/order/update`, { order: [small.fid, newer.fid] });
  expect(await idsIn(await createVersion())).toEqual(['PAI-02 small', 'PAI-03 newer', 'VLT-01 general']);
  expect((await updateFinding(big, { triage: { status: 'valid' } })).id).toBe('PAI-01');
});

test('versions made at once get a number each', async () => {
  const made = await Promise.all([1, 2, 3, 4].map(() => createVersion()));
  expect(made.map(({ version }) => version).sort()).toEqual([1, 2, 3, 4]);
  expect((await assay.bd.get(`/api/report/${pid}/version/list`)).map(({ version }) => version)).toEqual([
    4, 3, 2, 1,
  ]);
});

test('a final version is signed only by a reviewer, and only when its snapshot has every approval', async () => {
  const signOff = ({ version }) =>
    assay.reviewer.send('POST', `/api/report/${pid}/version/${version}/signoff`);
  const [finding] = await addFindings([{ title: 'Flaw' }]);
  expect((await createVersion({ signOff: 'signedoff' })).signOff).toBe('pending');
  expect((await createVersion({ signOff: 'signedoff' }, 'reviewer')).signOff).toBe('signedoff');

  await assay.auditor.patch(`/api/report/${pid}/update`, { type: 'final' });
  const unapproved = await createVersion();
  expect(unapproved.signable).toBe(false);
  await updateFinding(finding, { review: { 'reviewer@example.com': 'approved' } }, 'reviewer');
  expect(await signOff(unapproved)).toMatchObject(refusal(400, 'VLT-01'));
  expect((await signOff(await createVersion())).body).toMatchObject({
    name: 'REP-Vault 金库__4',
    signable: true,
    signOff: 'signedoff',
    signedBy: 'reviewer@example.com',
  });
});

test('takes null for an empty field of a report, and for no sign-off', async () => {
  const base = `/api/report/${(await assay.createProject()).pid}`;
  await assay.auditor.patch(`${base}/update`, { summary: 'Sound', delivered: '2026-01-02' });
  expect(
    await assay.auditor.patch(`${base}/update`, { summary: null, commit: null, delivered: '' }),
  ).toMatchObject({
    summary: '',
    delivered: null,
  });
  expect(await assay.auditor.post(`${base}/version/create`, { signOff: null })).toMatchObject({
    signOff: 'pending',
  });
});
