import { expect, test } from 'vitest';
import { allOf } from '#functions/store/entity.ts';
import { fvResultsOf } from '#functions/store/fv-results.ts';
import { useAssay } from '#test/support/assay.ts';
import { pdfText } from '#test/support/pdf.ts';
import { runnerOf, scriptedLauncher } from '#test/support/scripted-runner.ts';

const launcher = scriptedLauncher();
const assay = useAssay({ intercept: (host) => ({ ...host, launcher }) });

const BASE = '/api/fv-result';
const query = (key) => `?${new URLSearchParams(key)}`;
const calls = {
  create: (caller, result) => caller.send('POST', `${BASE}/create`, result),
  update: (caller, result) => caller.send('PATCH', `${BASE}/update`, result),
  read: (caller, key) => caller.send('GET', `${BASE}/get${query(key ?? {})}`),
  delete: (caller, key) => caller.send('DELETE', `${BASE}/delete${query(key ?? {})}`),
};

test("each refusal has the specification's words", async () => {
  const { pid } = await assay.createProject();
  await assay.auditor.post(`${BASE}/create`, { pid, rid: 'taken' });
  await assay.auditor.post(`${BASE}/create`, { pid, rid: 'typed', sid: 's', type: 'model-checker' });
  const table = [
    ['create', undefined, 400, 'Invalid create result, with empty result'],
    ['create', { pid: ' ', sid: 's' }, 400, 'Invalid create result, with empty project Id'],
    ['create', { pid, type: 'model-checker', sid: ' ' }, 400, 'Invalid create result, with empty sid'],
    ['create', { pid, rid: 'taken' }, 409, 'Invalid DB Write Request'],
    ['update', null, 400, 'Invalid update result, with empty result'],
    ['update', { rid: 'r' }, 400, 'Invalid update result, with empty project Id'],
    ['update', { pid }, 400, 'Invalid update result, with empty result Id'],
    ['update', { pid, rid: 'typed', sid: '' }, 400, 'Invalid update result, with empty sid'],
    ['update', { pid, rid: 'none' }, 404, 'Invalid DB Update Request'],
    ['delete', undefined, 400, 'Invalid delete result, with empty result'],
    ['delete', { rid: 'r' }, 400, 'Invalid delete result, with empty project Id'],
    ['delete', { pid, rid: ' ' }, 400, 'Invalid delete result, with empty result Id'],
    ['delete', { pid, rid: 'none' }, 404, 'Invalid DB Delete Request'],
    ['read', undefined, 400, 'Invalid read result, with empty key schema'],
    ['read', { rid: 'r' }, 400, 'Invalid read result, with empty project Id'],
    ['read', { pid }, 400, 'Invalid read result, with empty result Id'],
    ['read', { pid, rid: 'none' }, 404, 'Invalid DB Query Request'],
  ];
  for (const [call, given, status, reason] of table)
    expect(await calls[call](assay.auditor, given), reason).toMatchObject({ status, body: { reason } });
});

test("a result is made, changed and removed by the report's authors alone, and read by members alone", async () => {
  const { pid } = await assay.createProject();
  const created = await assay.auditor.post(`${BASE}/create`, {
    pid,
    sid: 'code',
    type: 'model-checker',
    rid: '',
  });
  expect(created).toMatchObject({ rid: expect.stringMatching(/^code#.+/), updatedAt: created.createdAt });
  expect(new Date(created.createdAt).toISOString()).toBe(created.createdAt);
  const key = { pid, rid: created.rid };

  for (const call of Object.keys(calls)) {
    expect((await calls[call](assay.outsider, key)).status, call).toBe(403);
    expect((await calls[call](assay.bd, key)).status, call).toBe(call === 'read' ? 200 : 403);
  }
  const updated = await assay.reviewer.patch(`${BASE}/update`, { ...key, verdict: 'valid' });
  expect(updated).toMatchObject({
    verdict: 'valid',
    sid: 'code',
    author: 'reviewer@example.com',
    createdAt: created.createdAt,
  });
  expect((await calls.update(assay.auditor, { ...key, rev: 1, verdict: 'invalid' })).status).toBe(409);
  await assay.auditor.delete(`${BASE}/delete${query(key)}`);
  expect(await assay.auditor.get(`${BASE}/${pid}/list`)).toEqual([]);
});

test("a check's results replace its last ones, reach every format of the report, and go with the project", async () => {
  const { pid } = await assay.createProject();
  const { sid } = await assay.upload(pid, 'contract Coin {}', { name: 'Coin.sol' });
  const location = { file: `${sid}/Coin.sol`, start: { line: 1 }, end: { line: 1 } };
  const counterexample = {
    steps: [{ caller: 'alice', action: 'transfer(alice, 7)' }],
    replayed: true,
    foundryTest: 'contract T {}',
  };
  const modelCheckerResults = [
    {
      contract: 'Coin',
      function: 'transfer',
      property: 'keeps-balance',
      verdict: 'invalid',
      location,
      counterexample,
    },
    {
      contract: 'Coin',
      function: 'approve',
      property: 'sets-allowance',
      verdict: 'valid',
      location,
      assumptions: ['Gas suffices.'],
    },
    { contract: 'Draft', function: 'approve', property: 'unfinished', verdict: 'inconclusive', location },
  ];
  async function run() {
    const [{ tid }] = await assay.auditor.post('/api/task/schedule', {
      pid,
      taskRequests: [{ checkId: 'erc20-conformance' }],
    });
    await assay.idle();
    await runnerOf(assay, launcher.launches.at(-1)).finish(tid, { findings: [], modelCheckerResults });
    return (await assay.auditor.get(`${BASE}/${pid}/list`)).toSorted((a, b) => a.order - b.order);
  }

  const [broken, proved] = await run();
  expect(broken).toMatchObject({ sid, type: 'model-checker', visible: false, counterexample });
  expect((await assay.auditor.get(`/api/report/${pid}/preview/content`)).proofs).toEqual([]);
  await assay.auditor.patch(`${BASE}/update`, {
    pid,
    rid: broken.rid,
    comment: 'Confirmed with the client.',
  });
  await assay.auditor.patch(`${BASE}/${pid}/visibility`, { rids: [broken.rid, proved.rid], visible: true });
  expect(await run()).toMatchObject([
    { rid: broken.rid, comment: 'Confirmed with the client.' },
    { visible: true },
    { visible: false },
  ]);

  await assay.auditor.post(`/api/report/${pid}/version/create`, {});
  await assay.idle();
  const exported = (format) => assay.auditor.get(`/api/report/${pid}/version/1/export?format=${format}`);
  const texts = [
    (await pdfText(await exported('pdf'))).join(' '),
    String(await exported('md')),
    JSON.stringify(await exported('json')),
  ];
  for (const text of texts) {
    for (const words of [
      'transfer(alice, 7)',
      'Confirmed with the client.',
      'sets-allowance',
      'Gas suffices.',
    ])
      expect(text).toContain(words);
    expect(text).not.toMatch(/unfinished|contract T/);
  }

  for (const _ of ['softly', 'for good']) await assay.admin.delete(`/api/project/${pid}/delete`);
  await assay.idle();
  expect(await allOf(fvResultsOf(assay.host, pid))).toEqual([]);
});
