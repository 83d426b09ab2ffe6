import { expect, test } from 'vitest';
import { useAssay } from '#test/support/assay.ts';
import { pdfText } from '#test/support/pdf.ts';
import { runnerOf, scriptedLauncher } from '#test/support/scripted-runner.ts';

const launcher = scriptedLauncher();
const assay = useAssay({ intercept: (host) => ({ ...host, launcher }) });

async function project() {
  const { pid } = await assay.createProject();
  const { sid } = await assay.upload(pid, 'contract Vault {}', { name: 'Vault.sol' });
  const location = { file: `${sid}/Vault.sol`, start: { line: 1 }, end: { line: 1 } };
  const request = (rid, rest) => ({
    rid,
    contract: 'Vault',
    kind: 'access',
    statement: `Rule \`${rid}\`.`,
    outcome: 'held',
    trials: 5,
    calls: [{ function: 'setFee', made: 9, succeeded: 5 }],
    location,
    ...rest,
  });
  async function run(autotestRequests) {
    const [{ tid }] = await assay.auditor.post('/api/task/schedule', {
      pid,
      taskRequests: [{ checkId: 'autotest' }],
    });
    await assay.idle();
    await runnerOf(assay, launcher.launches.at(-1)).finish(tid, { findings: [], autotestRequests });
    return tid;
  }
  const mark = (rids, status) => assay.auditor.send('PATCH', `/api/autotest/${pid}/update`, { rids, status });
  return { pid, request, run, mark, list: () => assay.auditor.get(`/api/autotest/${pid}/list`) };
}

test('a status outlives the next run, and only published requests reach the report', async () => {
  const { pid, request, run, mark, list } = await project();
  const first = await run([request('first'), request('second')]);
  expect(await list()).toMatchObject([{ status: 'pending' }, { status: 'pending' }]);
  await mark(['first'], 'published');
  await mark(['second'], 'valid');
  const counterexamples = [
    { steps: [{ caller: 'outsider', action: 'setFee(7)' }], foundryTest: 'contract T {}' },
  ];
  const second = await run([request('first', { outcome: 'broken', counterexamples })]);
  expect(await list()).toMatchObject([
    { status: 'published', outcome: 'broken', tid: second },
    { status: 'valid', tid: first },
  ]);

  expect(await assay.auditor.get(`/api/task/${pid}/autotest/${first},${second}`)).toMatchObject({
    requests: [{ rid: 'first', outcome: 'held', status: 'published' }, { rid: 'second' }, { tid: second }],
    files: ['/json/Vault.sol.json'],
  });
  const other = await assay.createProject();
  expect((await assay.auditor.send('GET', `/api/task/${other.pid}/autotest/${first}`)).status).toBe(404);

  await assay.auditor.post(`/api/report/${pid}/version/create`, {});
  await assay.idle();
  const exported = (format) => assay.auditor.get(`/api/report/${pid}/version/1/export?format=${format}`);
  const { autotestRequests } = await exported('json');
  expect(autotestRequests).toMatchObject([{ rid: 'first' }]);
  expect(autotestRequests[0].counterexamples[0].foundryTest).toBeUndefined();
  for (const text of [(await pdfText(await exported('pdf'))).join(' '), String(await exported('md'))])
    for (const words of ['Tested Properties', 'setFee(7)', 'setFee 5 of 9']) expect(text).toContain(words);
});

test("an auditor's property is one expression, is kept once, and is published only after a test", async () => {
  const { pid, request, run, mark, list } = await project();
  const add = (expression) =>
    assay.auditor.send('POST', `/api/autotest/${pid}/create`, { contract: 'Vault', expression });
  for (const bad of ['', 'a); } function f() { (a', '(a', 'a // b', 'a == "b'])
    expect((await add(bad)).status, bad).toBe(400);
  expect([(await add('total >= fees')).status, (await add('total >= fees')).status]).toEqual([200, 409]);
  const [{ rid }] = await list();
  expect([(await mark([rid], 'published')).status, (await mark(['none'], 'valid')).status]).toEqual([
    400, 404,
  ]);

  await run([request(rid, { kind: 'custom' })]);
  await mark([rid], 'published');
  expect(await list()).toMatchObject([
    { author: 'auditor@example.com', expression: 'total >= fees', status: 'published' },
  ]);
  await assay.auditor.delete(`/api/autotest/${pid}/delete?rid=${rid}`);
  await run([request(rid, { kind: 'custom' })]);
  expect(await list()).toEqual([]);
});

test('a report says "held" only of a run on its own code that recorded its calls', async () => {
  const { pid, request, run, mark } = await project();
  const { rid } = await assay.auditor.post(`/api/autotest/${pid}/create`, {
    contract: 'Vault',
    expression: 'a > 0',
  });
  await run([request(rid, { kind: 'custom' }), request('stored-before', { calls: undefined })]);
  await mark([rid, 'stored-before'], 'published');
  const outcomes = async () =>
    (await assay.auditor.get(`/api/report/${pid}/preview/content`)).autotestRequests.map((each) => [
      each.rid,
      each.outcome,
    ]);
  expect(await outcomes()).toEqual([
    ['stored-before', 'untested'],
    [rid, 'held'],
  ]);
  await assay.upload(pid, 'contract Vault { }', { name: 'Vault.sol' });
  expect(await outcomes()).toEqual([[rid, 'untested']]);
});
