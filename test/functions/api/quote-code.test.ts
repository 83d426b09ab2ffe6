import { describe, expect, test } from 'vitest';
import { useAssay } from '#test/support/assay.ts';
import { githubUrl } from '#test/support/fetching.ts';
import { requestQuote, TO_ONBOARDED } from '#test/support/quotes.ts';
import { refusal, smallRepository, VAULT } from '#test/support/samples.ts';
import { runnerOf, scriptedLauncher } from '#test/support/scripted-runner.ts';

const launcher = scriptedLauncher();
const assay = useAssay({
  automaticChecks: ['cloc', 'cloc2', 'solidity-rs'],
  intercept: (host) => ({ ...host, launcher }),
});
const files = { 'contracts/Vault.sol': VAULT, 'test/Vault.t.sol': 'contract VaultTest {}\n' };
const stored = (qid) => assay.auditor.get(`/api/quote/${qid}`);
const tasksOf = (qid) => assay.auditor.get(`/api/task/quote/${qid}`);
const estimateOf = (qid, by = 'auditor') => assay[by].get(`/api/quote/${qid}/estimate`);

describe('a repository on a quote', () => {
  test('is fetched at its newest commit and counted, and goes with its link', async () => {
    const sha = assay.outside.github.push('acme/quoted', { files });
    const { qid } = await requestQuote(assay, { repository: 'https://github.com/acme/quoted', loc: 5000 });
    await assay.idle();
    const sid = `$/github/acme/quoted/${sha}`;
    expect(await stored(qid)).toMatchObject({ sources: [{ sid, selected: true }], loc: 7, cloc: 8 });
    const tasks = await tasksOf(qid);
    expect(tasks.map(({ checkId }) => checkId).sort()).toEqual(['cloc', 'cloc2']);
    expect(tasks).toMatchObject([
      { qid, autoadd: false },
      { qid, autoadd: false },
    ]);

    const read = (by) => assay[by].send('GET', `/api/source/${sid}?request=read&file=contracts/Vault.sol`);
    expect((await read('auditor')).body.content).toBe(VAULT);
    expect(await read('outsider')).toMatchObject(refusal(403));
    expect(await assay.bd.patch(`/api/quote/${qid}/update`, { repository: [] })).toMatchObject({
      sources: [],
      loc: 0,
      cloc: 0,
    });
  });

  test("stays a link, with the cause, when its code can't be had", async () => {
    const sha = assay.outside.github.push('acme/secret', {
      files,
      readers: [assay.outside.github.firmToken],
    });
    const repository = [githubUrl('acme/secret', sha), 'Zip to follow'];
    const quote = await requestQuote(assay, { repository, loc: 300 });
    expect(quote).toMatchObject({
      sources: [],
      loc: 300,
      intake: repository.map((url) => ({ url, problem: expect.any(String) })),
    });
    expect(quote.intake[0].problem).toContain('token');

    // Nor does it open once somebody else has had it fetched.
    await assay.lead.post('/api/quote/create', { name: 'By right', repository });
    await assay.idle();
    expect((await assay.outsider.post('/api/quote/create', { name: 'Cached', repository })).sources).toEqual(
      [],
    );
  });
});

test('a requote keeps the choice of files at a newer commit, and leaves the old scope alone', async () => {
  const repository = 'https://github.com/acme/requoted';
  const choose = ({ qid }, selected) =>
    assay.auditor.patch(`/api/quote/${qid}/scope/update`, { files: { 'test/Vault.t.sol': { selected } } });
  assay.outside.github.push('acme/requoted', { files });
  const old = await requestQuote(assay, { repository });
  await assay.idle();
  await choose(old, true);

  assay.outside.github.push('acme/requoted', {
    files: { ...files, 'contracts/Fee.sol': 'contract Fee {}\n' },
  });
  const fresh = await requestQuote(assay, { repository, requotes: [old.qid] });
  await assay.idle();
  expect(await stored(fresh.qid)).toMatchObject({ loc: 9, cloc: 9 });
  const atOldCommit = await requestQuote(assay, { sources: old.sources, requotes: [fresh.qid] });
  expect(atOldCommit.loc).toBe(8);

  await choose(fresh, false);
  expect(await assay.auditor.get(`/api/quote/${old.qid}/scope`)).toMatchObject([
    { selected: true },
    { selected: true },
  ]);
});

test('a code host that is down turns no request away', async () => {
  assay.outside.github.push('acme/down', { files });
  assay.outside.github.fail(/acme\/down/, { status: 503 }, 9);
  const quote = await requestQuote(assay, { repository: 'https://github.com/acme/down' });
  expect(quote).toMatchObject({ sources: [], intake: [{ problem: expect.stringContaining('GitHub') }] });
});

test('the new lines are those in scope that cloc2 finds nowhere else', async () => {
  const { qid } = await requestQuote(assay);
  const { sid } = await assay.upload(qid, smallRepository());
  const { tid } = (await tasksOf(qid)).find(({ checkId }) => checkId === 'cloc2');
  const count = (path, code, library) => ({
    file: `${sid}/${path}`,
    language: 'Solidity',
    code,
    comment: 0,
    blank: 0,
    library,
    earlier: 0,
    new: code - library,
    newRanges: [],
    copies: [],
  });
  const runner = runnerOf(assay, launcher.launches.at(-1));
  await runner.http.get(`${runner.base}/inputs`);
  await runner.finish(tid, {
    findings: [],
    cloc2: [count('contracts/Vault.sol', 7, 4), count('test/Vault.t.sol', 1, 1)],
  });
  expect((await estimateOf(qid)).lines).toMatchObject({
    inScope: 7,
    library: 4,
    new: 3,
    weighted: 4,
    counting: false,
  });

  await assay.auditor.patch(`/api/quote/${qid}/scope/update`, {
    files: { 'test/Vault.t.sol': { selected: true } },
  });
  expect((await estimateOf(qid)).lines).toMatchObject({ inScope: 8, library: 5, new: 3 });
});

test('a check on a quote keeps its findings on the task', async () => {
  const { qid } = await requestQuote(assay);
  expect((await assay.upload(qid, smallRepository())).sid).toContain(`$/upload/${qid}/`);
  const body = { qid, taskRequests: [{ checkId: 'solidity-rs', autoadd: true }] };
  expect(await assay.outsider.send('POST', '/api/task/schedule', body)).toMatchObject(refusal(403));
  const [{ tid }] = await assay.auditor.post('/api/task/schedule', body);
  await assay.idle();
  const runner = runnerOf(assay, launcher.launches.at(-1));
  await runner.http.get(`${runner.base}/inputs`);
  await runner.finish(tid, { findings: [] });
  expect(await assay.bd.get(`/api/task/${tid}`)).toMatchObject({ qid, status: 'STOPPED', adopted: false });
  expect(await assay.admin.send('PATCH', `/api/task/${tid}/update`, { adopted: true })).toMatchObject(
    refusal(403, 'no findings'),
  );
  expect(await assay.outsider.send('GET', `/api/task/${tid}`)).toMatchObject(refusal(403));
});

test('a change of base projects counts the code again', async () => {
  const { qid } = await requestQuote(assay);
  await assay.upload(qid, smallRepository());
  await assay.auditor.patch(`/api/quote/${qid}/update`, { bases: [{ base: 'Earlier' }] });
  await assay.auditor.patch(`/api/quote/${qid}/update`, { bases: [{ base: 'Earlier', loc: 5 }] });
  expect((await tasksOf(qid)).filter(({ checkId }) => checkId === 'cloc2')).toHaveLength(2);
  expect((await estimateOf(qid)).lines).toEqual({
    total: 9,
    inScope: 7,
    new: null,
    weighted: 7,
    counting: true,
  });
});

test('an estimate goes from the default rate to delivered projects, and names only those that the viewer can open', async () => {
  const { qid } = await requestQuote(assay, {
    loc: 100,
    bases: [{ base: 'A fork', loc: 40 }],
    auditorCount: 2,
  });
  expect(await estimateOf(qid)).toMatchObject({
    lines: { inScope: 100, new: 60, weighted: 70 },
    suggestion: { basis: 'default', linesPerDay: 250 },
    start: { auditors: 2, slot: { people: ['auditor@example.com', 'auditor2@example.com'] } },
  });

  for (const [name, by, days, status] of [
    ['Mine', 'auditor', 1, 'delivered'],
    ['Theirs', 'outsider', 1, 'delivered'],
    ['Theirs too', 'outsider', 2, 'delivered'],
    ['Unfinished', 'auditor', 50, 'ongoing'],
  ]) {
    const { pid } = await assay[by].post('/api/project/create', { name, days, tags: 'DEX' });
    await assay.upload(pid, smallRepository(), { by });
    await assay[by].patch(`/api/project/${pid}/update`, { status });
  }
  const { suggestion, comparables } = await estimateOf(qid);
  expect(suggestion).toEqual({ min: 10, max: 14, linesPerDay: 7, basis: 'comparables' });
  expect(comparables).toEqual([
    { loc: 7, days: 2 },
    { loc: 7, days: 1 },
    { pid: expect.any(String), name: 'Mine', tags: ['DEX'], loc: 7, days: 1 },
  ]);
});

describe('conversion', () => {
  const convert = (qid, by = 'bd', body = {}) => assay[by].send('POST', `/api/quote/${qid}/convert`, body);

  test('takes an onboarded quote, and no other', async () => {
    const { qid } = await requestQuote(assay, {}, ['doable', 'signed']);
    expect(await convert(qid)).toMatchObject(refusal(400, 'status: Only an onboarded quote'));
  });

  test('ten at once make one project, with all that the quote had', async () => {
    const carried = {
      name: 'Raced',
      client: 'Acme',
      schedule: ['2031-03-03', '2031-03-07'],
      hubspot: ['deal-7'],
    };
    const { qid } = await requestQuote(assay, { ...carried, estimation: { min: 3, max: 5 } }, TO_ONBOARDED);
    const { sid } = await assay.upload(qid, smallRepository());
    await assay.auditor.patch(`/api/quote/${qid}/scope/update`, {
      files: { 'test/Vault.t.sol': { selected: true } },
    });

    const replies = await Promise.all(
      Array.from({ length: 10 }, (_, index) => convert(qid, ['bd', 'lead', 'auditor'][index % 3])),
    );
    const { pid } = replies[0].body;
    expect(replies.map(({ status, body }) => [status, body.pid])).toEqual(Array(10).fill([200, pid]));
    expect(await assay.admin.get('/api/project/list?filters=["eq","name","Raced"]')).toMatchObject([
      {
        ...carried,
        pid,
        convertedFrom: qid,
        status: 'scheduled',
        days: 5,
        loc: 8,
        language: ['Solidity'],
        sources: [{ sid }],
        assignees: ['auditor@example.com'],
        bd: ['bd@example.com'],
      },
    ]);
    expect(await stored(qid)).toMatchObject({ status: 'converted', converted: true, convertedTo: pid });
    expect((await assay.auditor.get(`/api/task/project/${pid}`)).map(({ checkId }) => checkId)).toContain(
      'solidity-rs',
    );
    const reopened = await assay.admin.send('POST', `/api/quote/${qid}/override`, {
      status: 'onboarded',
      reason: 'Again',
    });
    expect(reopened).toMatchObject(refusal(400, 'status'));
  });

  test("a repeat by someone who is not on the project shows nothing that the quote doesn't", async () => {
    const { qid } = await requestQuote(assay, {}, TO_ONBOARDED);
    const { pid } = (await convert(qid, 'bd', { assignees: ['outsider@example.com'] })).body;
    await assay.outsider.patch(`/api/project/${pid}/update`, { notes: 'Confidential' });
    expect((await convert(qid, 'auditor')).body).toMatchObject({ pid, notes: '' });
    expect((await convert(qid, 'bd')).body).toMatchObject({ pid, notes: 'Confidential' });
  });
});
