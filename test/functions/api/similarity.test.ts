import { beforeAll, describe, expect, test } from 'vitest';
import { compiledContracts } from '#functions/engines/similarity/compiled/compiled-contracts.ts';
import { uncompared } from '#functions/engines/similarity/copy-count.ts';
import { marksOf } from '#functions/engines/similarity/corpus.ts';
import { readCode } from '#functions/engines/similarity/functions.ts';
import { withNames } from '#functions/runner/outputs.ts';
import { queryRows } from '#functions/store/reads.ts';
import { tarGzOf } from '#test/support/archives.ts';
import { useAssay } from '#test/support/assay.ts';
import { inputOf } from '#test/support/bytecode.ts';
import { forkOf } from '#test/support/forks.ts';
import { runnerOf, scriptedLauncher } from '#test/support/scripted-runner.ts';
import { FLAW, fixedStaking, lottery, staking } from '#test/support/similar-code.ts';

// The runner's half needs the libraries from npm. similarity.slow.test.ts runs it; here the test plays its part.
const launcher = scriptedLauncher();
const assay = useAssay({ intercept: (host) => ({ ...host, launcher }) });

async function projectWith(name, text, { by = 'auditor', path = 'Pool.sol', ...fields } = {}) {
  const { pid } = await assay.createProject({ name, assignees: [`${by}@example.com`], ...fields }, by);
  const { sid } = await assay.upload(pid, tarGzOf({ [path]: text }), { by });
  const file = `${sid}/${path}`;
  const write = (fields = {}) =>
    assay[by].post(`/api/finding/${pid}/create`, {
      title: 'Reentrancy',
      locations: [{ file, ...FLAW }],
      ...fields,
    });
  return { pid, sid, file, path, text, write };
}

async function run({ pid, sid }, checkId, output, env?) {
  const [{ tid }] = await assay.admin.post('/api/task/schedule', {
    pid,
    taskRequests: [{ checkId, env, autoadd: true }],
  });
  await assay.idle();
  await runnerOf(assay, launcher.launches.at(-1)).finish(
    tid,
    withNames({ findings: [], ...output }, (path) => `${sid}/${path}`),
  );
  return assay.admin.get(`/api/task/${tid}`);
}

const resultOf = (by, { tid }, type) => assay[by].get(`/api/task/${tid}/result?type=${type}`);
const memoryOf = (by, { pid, file }) =>
  assay[by].get(`/api/project/${pid}/memory?file=${encodeURIComponent(file)}`);
const expectNoTraceOfSecret = (reply) =>
  expect(JSON.stringify(reply)).not.toMatch(new RegExp(`secret|${secret.pid}|Staking\\b`, 'i'));

/** `secret` is auditor2's, and the only one whose contract is still called Staking. */
let secret, secretFinding, open, openFinding, current, incident;

beforeAll(async () => {
  const renamed = (name, text = staking) => text.replace('Staking', name);
  secret = await projectWith('Secret audit', staking, { by: 'auditor2', path: 'Secret.sol' });
  secretFinding = await secret.write({ title: 'Secret flaw', description: 'Secret text' });
  open = await projectWith('Open audit', `\n\n${renamed('Farm')}`, { client: 'Acme' });
  openFinding = await open.write({
    severity: 'critical',
    description: 'It pays first.',
    impact: 'AcmeToken holders lose their stake.',
    status: 'resolved',
    alleviation: 'Acme fixed it.',
    notes: 'Internal',
    locations: [{ file: open.file, start: 20, end: 22 }],
  });
  await projectWith('Fixed audit', renamed('Safe', fixedStaking));
  await projectWith('Unrelated audit', lottery);
  current = await projectWith('Current audit', renamed('Pool').replaceAll('stakes', 'deposits'));
  incident = await projectWith('Hack', forkOf(staking), { type: 'incident' });
  const line = incident.text.split('\n').findIndex((text) => text.includes('.call')) + 1;
  const end = incident.text.split('\n').findIndex((text) => text.includes('] = 0')) + 1;
  const { fid } = await incident.write({
    visible: false,
    locations: [{ file: incident.file, start: line, end }],
  });
  await assay.auditor.patch(`/api/project/${incident.pid}/update`, { incidentFid: fid });
});

describe("the firm's memory", () => {
  test('shows valid findings on the same function, and nothing of a project that the reader cannot open', async () => {
    const onStaking = { locations: [{ file: open.file, start: 20 }] };
    await open.write({ ...onStaking, title: 'Dismissed', triage: { status: 'invalid' } });
    await open.write({ ...onStaking, title: 'Hidden', visible: false });
    const functions = await memoryOf('auditor', current);
    expect(functions).toEqual([
      {
        name: 'Pool.unstake',
        start: 16,
        end: 22,
        memories: [
          {
            similarity: 1,
            pid: open.pid,
            project: 'Open audit',
            match: { name: 'Farm.unstake', source: open.sid, path: 'Pool.sol', start: 18, end: 24 },
            finding: {
              fid: openFinding.fid,
              title: 'Reentrancy',
              severity: 'critical',
              status: 'resolved',
              description: 'It pays first.',
            },
          },
          { similarity: 1 },
        ],
      },
    ]);
    expect(JSON.stringify(await memoryOf('lead', current))).toContain('Secret flaw');
  });

  test("refuses a file of another project's source", async () => {
    const { status } = await assay.auditor.send(
      'GET',
      `/api/project/${current.pid}/memory?file=${secret.file}`,
    );
    expect(status).toBe(404);
  });

  const adopt = (from, line = 17) =>
    assay.auditor.send('POST', `/api/project/${current.pid}/memory/adopt`, {
      file: current.file,
      line,
      from,
    });

  test("adopts a finding once, onto this code, without the other client's part in it", async () => {
    const from = { pid: open.pid, fid: openFinding.fid };
    const [first, second] = await Promise.all([adopt(from), adopt(from)]);
    expect(first.body).toMatchObject({
      title: 'Reentrancy',
      severity: 'critical',
      status: 'pending',
      alleviation: '',
      notes: '',
      visible: false,
      origin: { ...from, names: ['Acme'] },
      locations: [{ file: current.file, ...FLAW }],
    });
    expect(second.body.fid).toBe(first.body.fid);
    expect((await memoryOf('auditor', current))[0].memories[0].adoptedAs).toBe(first.body.fid);

    const path = `/api/finding/${current.pid}/${first.body.fid}`;
    const reworded = await assay.auditor.patch(`${path}/update`, { impact: 'Holders lose their stake.' });
    expect(reworded.origin.names).toEqual([]);
    await assay.lead.patch(`/api/project/${current.pid}/update`, { bd: ['outsider@example.com'] });
    for (const seen of [
      path,
      `/api/finding/${current.pid}/list`,
      `/api/finding/${current.pid}/export?internal=true`,
    ])
      expect(JSON.stringify(await assay.outsider.get(seen)), seen).not.toContain(open.pid);
    await assay.lead.patch(`/api/project/${current.pid}/update`, { bd: ['bd@example.com'] });
  });

  test('an adopted copy is no earlier finding to its original', async () => {
    const { fid } = (await adopt({ pid: open.pid, fid: openFinding.fid })).body;
    await assay.auditor.patch(`/api/finding/${current.pid}/${fid}/update`, { visible: true });
    const projectsFor = async (reader) =>
      (await memoryOf('lead', reader))[0].memories.map(({ project }) => project);
    expect(await projectsFor(secret)).toContain('Current audit');
    expect(await projectsFor(open)).toEqual(['Secret audit']);
  });

  test('adopts nothing from a closed project, or onto other code', async () => {
    expect((await adopt({ pid: secret.pid, fid: secretFinding.fid })).status).toBe(404);
    expect((await adopt({ pid: open.pid, fid: openFinding.fid }, 10)).body.reason).toContain('Pool.stake');
    expect((await adopt({ pid: open.pid, fid: openFinding.fid }, 5)).body.reason).toContain('in no function');
  });
});

describe('an exposure search', () => {
  const search = (pid = incident.pid, body = {}) =>
    assay.auditor.send('POST', `/api/project/${pid}/exposure`, body);

  test("lists the projects with the flawed function, and tells a nameless one's leads once", async () => {
    await search();
    const { body } = await search();
    expect(body.map(({ project, hasFlawedLines, told }) => [project, hasFlawedLines, told]).sort()).toEqual([
      [undefined, true, true],
      ['Current audit', true, undefined],
      ['Fixed audit', false, undefined],
      ['Open audit', true, undefined],
    ]);
    expectNoTraceOfSecret(body);

    await assay.idle();
    const mails = (await assay.admin.get('/api/local/mailbox')).filter(({ subject }) =>
      subject.includes('Flaw of'),
    );
    expect(mails).toMatchObject([
      { to: 'lead@example.com', subject: expect.stringContaining('Secret audit') },
    ]);
    expect(mails[0].html).toContain('Staking.unstake in Secret.sol');
  });

  test('says what it lacks', async () => {
    expect((await search(open.pid)).body.reason).toBe('Incident Unknown');
    expect((await search((await assay.createProject({ type: 'incident' })).pid)).body.reason).toContain(
      'no main finding',
    );
    const unplaced = await incident.write({ locations: [] });
    expect((await search(incident.pid, { fid: unplaced.fid })).body.reason).toContain('has no location');
    const outside = await incident.write({ locations: [{ file: incident.file, start: 1 }] });
    expect((await search(incident.pid, { fid: outside.fid })).body.reason).toContain('in no function');
  });
});

function runCloc2(target) {
  const { path: file, text } = target;
  const { tokens, functions } = readCode(text, 'Solidity');
  const lookups = [{ file, marks: marksOf(tokens.codes, functions) }];
  return run(target, 'cloc2', { cloc2: [uncompared(file, 'Solidity', text, tokens)], lookups });
}

describe('cloc2', () => {
  test('takes off the lines of earlier projects, naming them only to those who can open them', async () => {
    const task = await runCloc2(open);
    const counts = await resultOf('auditor', task, 'cloc2');
    expect(counts).toMatchObject([
      { code: 19, earlier: 19, new: 0, copies: [{ kind: 'project', lines: 19 }] },
    ]);
    expectNoTraceOfSecret(counts);
    expect((await resultOf('lead', task, 'cloc2'))[0].copies).toMatchObject([
      { name: 'Secret audit', path: 'Secret.sol' },
    ]);
  });

  test('an original is no copy of its later forks', async () => {
    expect(await resultOf('lead', await runCloc2(secret), 'cloc2')).toMatchObject([{ earlier: 0, new: 19 }]);
  });

  test("compares a quote with its base project, even where the index wouldn't have led there", async () => {
    const { qid } = await assay.bd.post('/api/quote/create', {
      name: 'Request',
      bases: [{ base: 'unrelated AUDIT' }],
    });
    const { id, url } = await assay.bd.post(`/api/quote/${qid}/upload/create`, {
      name: 'Draw.sol',
      size: lottery.length,
    });
    await fetch(url, { method: 'PUT', body: lottery });
    await assay.bd.post(`/api/quote/${qid}/upload/${id}/complete`);
    await assay.idle();
    const { sid } = await assay.bd.get(`/api/quote/${qid}/upload/${id}`);
    const cloc2 = [uncompared('Draw.sol', 'Solidity', lottery, readCode(lottery, 'Solidity').tokens)];
    const task = await run({ pid: qid, sid }, 'cloc2', { cloc2, lookups: [] });
    expect(await resultOf('bd', task, 'cloc2')).toMatchObject([{ earlier: 11, new: 0 }]);
  });

  test('fails on malformed fingerprints', async () => {
    expect((await run(open, 'cloc2', { cloc2: [], lookups: [7] })).error).toContain(
      'fingerprints are malformed',
    );
  });
});

test("a hacked project's flaw is found in a fork, and goes with the project", async () => {
  const input = await inputOf({ [secret.path]: secret.text, [current.path]: current.text });
  const all = compiledContracts(await input.compilation(), await input.bytecode(), () => true);
  const check = (target, checkId, env?) =>
    run(target, checkId, { lookups: all.filter(({ file }) => file === target.path) }, env);

  expect((await check(secret, 'project-import')).error).toContain('Say where the flaw is');
  expect((await check(secret, 'project-import', { CONTRACT: 'Staking', FUNCTION: 'nope' })).error).toContain(
    'Staking.nope',
  );
  expect((await check(secret, 'project-import', { CONTRACT: 'Staking', FUNCTION: 'unstake' })).status).toBe(
    'STOPPED',
  );

  const task = await check(current, 'assaysec-check');
  const similar = await resultOf('auditor', task, 'similarProjects');
  expect(similar).toMatchObject([{ kind: 'hacked', similarity: 1, contracts: [{ name: 'Pool' }] }]);
  expect(similar[0].contracts[0].functions[0]).toMatchObject({ name: 'Pool.unstake', flaw: true });
  const raised = (await assay.auditor.get(`/api/finding/${current.pid}/list`)).filter(
    ({ rule }) => rule === 'hacked-code',
  );
  expect(raised).toMatchObject([
    { confidence: 'high', locations: [{ file: current.file, start: { line: 16 } }] },
  ]);
  expectNoTraceOfSecret([similar, raised]);
  expect(await resultOf('lead', task, 'similarProjects')).toMatchObject([
    { name: 'Secret audit', contracts: [{ match: 'Staking' }] },
  ]);

  await assay.admin.delete(`/api/project/${secret.pid}/delete`);
  await assay.admin.delete(`/api/project/${secret.pid}/delete`);
  await assay.idle();
  expect(await resultOf('admin', task, 'similarProjects')).toEqual([]);
  let rows = '';
  for (let partition = 0; partition < 32; partition++)
    for await (const { row } of queryRows(assay.host, 'sources', { pk: `index#${partition}` }))
      rows += row.data.S;
  expect(rows).toContain(current.pid);
  expect(rows).not.toContain(secret.pid);
  expect(rows, 'the bands of its flaw').not.toMatch(/"f[\w-]{8}"/);
  expect((await memoryOf('auditor', current))[0].memories).toHaveLength(1);
});

test('after a fix round, the memory and an exposure search go by the flawed function, and not by its fix', async () => {
  const mended = lottery.replace(
    'delete players;',
    'require(msg.sender == players[0] && seed > block.number);\n delete players;',
  );
  const locations = (file) => [{ file, start: 11, end: 12 }];
  async function reviewed(name, fields) {
    const project = await projectWith(name, lottery, fields);
    const { fid } = await project.write({ title: name, locations: locations(project.file) });
    const { sid: to } = await assay.upload(project.pid, tarGzOf({ 'Pool.sol': mended }));
    await assay.auditor.post(`/api/project/${project.pid}/round/create`, { from: project.sid, to });
    await assay.idle();
    return { ...project, fid };
  }
  const audit = await reviewed('Reviewed audit');
  const [flawed, fixed] = [
    await projectWith('Flawed copy', lottery),
    await projectWith('Fixed copy', mended),
  ];
  const memoriesIn = async (project) =>
    (await memoryOf('auditor', project)).flatMap(({ memories }) => memories);
  expect(await memoriesIn(flawed)).toMatchObject([{ similarity: 1, match: { source: audit.sid } }]);
  expect((await memoriesIn(fixed)).filter(({ similarity }) => similarity === 1)).toEqual([]);

  const hack = await reviewed('Reviewed hack', { type: 'incident' });
  const exposures = await assay.auditor.post(`/api/project/${hack.pid}/exposure`, { fid: hack.fid });
  const exact = exposures.filter(({ similarity }) => similarity === 1).map(({ project }) => project);
  expect([exact.includes('Flawed copy'), exact.includes('Fixed copy')]).toEqual([true, false]);
});
