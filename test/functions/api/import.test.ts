import { beforeEach, describe, expect, test } from 'vitest';
import { readFindings } from '#functions/engines/formats/import/index.ts';
import { keysOf } from '#shared/domain/common/fields.ts';
import { limits } from '#shared/domain/common/limits.ts';
import { findingFields } from '#shared/domain/findings/finding.ts';
import { zipOf } from '#test/support/archives.ts';
import { useAssay } from '#test/support/assay.ts';
import { fixture, manyRows } from '#test/support/findings-files.ts';
import { at, everyPage, refusal, smallRepository } from '#test/support/samples.ts';

const assay = useAssay();
let pid = '';
let projects = 0;

const newProject = async (fields) =>
  (await assay.createProject({ name: `Import ${++projects}`, ...fields })).pid;
beforeEach(async () => {
  pid = await newProject();
});

const listed = (of = pid) => assay.auditor.get(`/api/finding/${of}/list`);
const urlOf = (record) => `/api/finding/${record.pid}/import/${record.id}`;

async function step(record, name, body) {
  await assay.auditor.post(`${urlOf(record)}/${name}`, body);
  await assay.idle();
  return assay.auditor.get(urlOf(record));
}

async function preview(body, into = pid) {
  const record = await assay.auditor.post(`/api/finding/${into}/import/create`, {
    name: 'scan',
    size: Buffer.byteLength(body),
  });
  await fetch(record.url, { method: 'PUT', body });
  return step(record, 'read');
}

const imported = async (body, into, choices) =>
  (await step(await preview(body, into), 'confirm', { choices })).preview;

async function exported(query) {
  const headers = { authorization: `Bearer ${assay.auditor.token}` };
  return Buffer.from(
    await (await fetch(`${assay.origin}/api/finding/${pid}/export?${query}`, { headers })).arrayBuffer(),
  );
}

test('a preview adds nothing, and its confirmation adds all with one activity entry', async () => {
  const record = await preview(manyRows(120));
  expect(record).toMatchObject({
    status: 'ready',
    preview: { format: 'csv', added: { count: 120 }, forTriage: 0 },
  });
  expect(await listed()).toEqual([]);

  expect((await step(record, 'confirm')).status).toBe('imported');
  await step(record, 'confirm');
  expect(await listed()).toHaveLength(120);
  const entries = await assay.auditor.get(`/api/log/activity/project/${pid}`);
  expect(entries.filter(({ type }) => type === 'finding')).toMatchObject([
    { title: '120 findings from scan', user: 'auditor@example.com' },
  ]);
  expect(await assay.host.blobs.list('uploads', `${pid}/`)).toEqual([]);
});

test('two confirmations of one file at once add it once', async () => {
  const records = [await preview(manyRows(40)), await preview(manyRows(40))];
  const outcomes = await Promise.all(records.map((record) => step(record, 'confirm')));
  expect(outcomes.map(({ preview }) => preview.added.count).sort()).toEqual([0, 40]);
  expect(await listed()).toHaveLength(40);
});

test("a tool's findings wait for triage, and a dismissed one stays dismissed", async () => {
  await imported(fixture('slither.json'));
  const [first] = await listed();
  expect(first).toMatchObject({
    visible: false,
    triage: { status: 'pending' },
    origin: { type: 'tool', toolId: 'slither' },
  });
  await assay.auditor.patch(`/api/finding/${pid}/${first.fid}/update`, { triage: { status: 'invalid' } });

  const { added, matched } = await imported(fixture('slither.json'));
  expect(added.count).toBe(0);
  expect(matched.first.map(({ state }) => state)).toEqual(['dismissed', 'open', 'open']);
});

test('paths land in the selected source, and those that fit no file are warned of', async () => {
  const { sid } = await assay.upload(pid, smallRepository());
  const [vault] = (await assay.auditor.get(`/api/source/${sid}?request=list`)).filter(({ path }) =>
    path.endsWith('/Vault.sol'),
  );
  const { warnings } = await imported(
    `Title,Location\nA,/ci/app/${vault.path}:7\nB,Vault.sol:8\nC,Gone.sol:9`,
  );
  const files = (await listed()).map(({ locations }) => locations[0].file);
  expect(files).toEqual([`${sid}/${vault.path}`, `${sid}/${vault.path}`, 'Gone.sol']);
  expect(warnings.first).toMatchObject([{ place: 'Gone.sol' }]);
});

test('the same hit, from a run in another folder, is matched', async () => {
  await assay.upload(pid, smallRepository());
  const from = (path) => `${fixture('mythril.json')}`.replace('/home/ci/app/src/Vault.sol', path);
  await imported(from('Vault.sol'));
  expect((await imported(from('../Vault.sol'))).matched.count).toBe(1);
});

describe('importing again', () => {
  const again = (body, choices) => imported(body, pid, choices);
  const change = async (fields, index = 0) =>
    assay.auditor.patch(`/api/finding/${pid}/${(await listed())[index].fid}/update`, fields);
  const dismiss = () => change({ triage: { status: 'invalid' } });
  const standing = async () =>
    (await listed()).map(({ locations, triage }) => [locations[0].start.line, triage.status]);
  const targets = async () =>
    (await listed()).map(({ pentestLocations }) => pentestLocations.map(({ target }) => target));

  test('a new hit without code takes no dismissal from an old one', async () => {
    await again(fixture('semgrep-nocode-1.json'));
    await dismiss();
    await again(fixture('semgrep-nocode-2.json'));
    expect(await standing()).toEqual([
      [40, 'invalid'],
      [10, 'pending'],
    ]);
    expect(await again(fixture('semgrep-nocode-2.json'))).toMatchObject({
      added: { count: 0 },
      matched: { count: 2 },
    });
  });

  test("the project's source tells a hit that moved from the new one on its old line", async () => {
    const job = (name) => `def ${name}(${name}_input):\n    os.system("${name} " + ${name}_input)\n\n`;
    const scan = (...lines) => {
      const report = JSON.parse(`${fixture('semgrep-nocode-1.json')}`);
      return JSON.stringify({
        ...report,
        results: lines.map((line) => ({ ...report.results[0], start: { line }, end: { line } })),
      });
    };
    await assay.upload(pid, zipOf({ 'app/jobs.py': job('backup'), README: 'Jobs' }));
    await again(scan(2));
    await dismiss();
    await assay.upload(pid, zipOf({ 'app/jobs.py': job('restore') + job('backup'), README: 'Jobs' }));
    await again(scan(2, 5));
    expect(await standing()).toEqual([
      [5, 'invalid'],
      [2, 'pending'],
    ]);
  });

  test('a dismissed finding that got worse shows the rise, and reopens only when asked', async () => {
    pid = await newProject({ type: 'pentest' });
    await again(fixture('burp-worse-1.xml'));
    await dismiss();
    const [offer] = (await again(fixture('burp-worse-2.xml'))).changed.first[0].offers;
    expect(offer).toMatchObject({ action: 'reopen', chosen: false });
    expect(offer.differences).toContainEqual({ field: 'Severity', was: 'Informational', now: 'High' });
    expect(await listed()).toMatchObject([{ severity: 'info', triage: { status: 'invalid' } }]);
    await again(fixture('burp-worse-2.xml'), { reopen: true });
    expect(await listed()).toMatchObject([
      {
        severity: 'high',
        triage: { status: 'pending' },
        proofOfConcept: expect.stringContaining('runs as script'),
      },
    ]);
  });

  test('a resolved finding that is still detected is shown, and can be reopened', async () => {
    await again(fixture('rescan-1.nessus'));
    await change({ status: 'resolved' });
    expect((await again(fixture('rescan-1.nessus'), { reopen: true })).stillPresent.first).toMatchObject([
      { state: 'resolved' },
    ]);
    expect(await listed()).toMatchObject([{ status: 'pending' }]);
  });

  test('a wider scan extends its finding, and leaves the rating that an auditor gave it', async () => {
    await again(fixture('rescan-1.nessus'));
    await change({ severity: 'minor' });
    await again(fixture('rescan-2.nessus'));
    expect(await targets()).toEqual([['192.0.2.1:80', '192.0.2.2:80']]);
    expect(await listed()).toMatchObject([
      { severity: 'minor', proofOfConcept: expect.stringMatching(/v1.*v2/s) },
    ]);
    expect((await again(fixture('rescan-2.nessus'))).matched.count).toBe(1);
  });

  test('a new host is a new finding where the old one is dismissed', async () => {
    await again(fixture('rescan-1.nessus'));
    await dismiss();
    await again(fixture('rescan-2.nessus'));
    expect(await targets()).toEqual([['192.0.2.1:80'], ['192.0.2.2:80']]);
  });

  test('a new matcher on a known URL is a change', async () => {
    const hit = (name) =>
      JSON.stringify({
        'template-id': 'headers',
        info: { name: 'Missing' },
        host: 'https://a.example',
        'matcher-name': name,
      });
    await again(hit('csp'));
    expect((await again(`${hit('csp')}\n${hit('hsts')}`)).changed.first[0].offers).toMatchObject([
      { action: 'extend', differences: [{ now: 'https://a.example (hsts)' }] },
    ]);
  });

  test('an edited row updates its finding, but not what was edited here', async () => {
    const sheet = (severity, text) => `ID,Title,Severity,Description\nH-1,Fee has no cap,${severity},${text}`;
    await again(sheet('Low', 'It can be anything.'));
    await change({ description: 'Ours.' });
    const { added, changed } = await again(sheet('High', 'The owner sets it.'));
    expect(added.count).toBe(0);
    expect(changed.first[0].offers).toMatchObject([
      { action: 'update', chosen: true, differences: [{ was: 'Minor', now: 'Major' }] },
      { action: 'overwrite', chosen: false, differences: [{ was: 'Ours.', now: 'The owner sets it.' }] },
    ]);
    expect(await listed()).toMatchObject([{ severity: 'major', description: 'Ours.' }]);
  });

  test('a yes to overwriting lapses when a colleague edits the finding after the preview', async () => {
    await again('ID,Title,Description\n1,Fee,First');
    const record = await preview('ID,Title,Description\n1,Fee,Second');
    await change({ description: 'Meanwhile' });
    await step(record, 'confirm', { choices: { overwrite: true } });
    expect(await listed()).toMatchObject([{ description: 'Meanwhile' }]);
  });

  test.each([
    [
      'the same title on another line',
      'Title,Location\nUnchecked call,A.sol:9',
      'Title,Location\nUnchecked call,A.sol:30',
      'at line 9',
    ],
    ["another sheet's ID", 'ID,Title\n1,Reentrancy', 'ID,Title\n1,Stale price', 'has the ID of'],
  ])('a row with %s is added, with the reason', async (_, first, second, reason) => {
    await again(first);
    expect((await again(second)).added.first[0].remark).toContain(reason);
    expect((await listed())[1].notes).toContain(reason);
  });

  test('many changes are stored in several transactions', async () => {
    await again(manyRows(60));
    expect(await again(manyRows(60).replaceAll('Medium', 'High'))).toMatchObject({
      added: { count: 0 },
      updated: 60,
    });
    expect(new Set((await listed()).map(({ severity }) => severity))).toEqual(new Set(['major']));
  });
});

test('a file too large for one batch is stored whole', async () => {
  await imported(manyRows(31).replaceAll('It goes wrong. ', 'It goes wrong. '.repeat(600)));
  const stored = await everyPage(assay.auditor, `/api/finding/${pid}/list?fields=title`);
  expect(stored.map(({ title }) => title)).toEqual(Array.from({ length: 31 }, (_, at) => `Finding ${at}`));
});

test("a file that can't be read fails with the place and cause, and can't be confirmed", async () => {
  const record = await preview('{"runs": [\n{');
  expect(record).toMatchObject({ status: 'failed', error: expect.stringMatching(/^Line 2.*cut short/) });
  expect(await assay.auditor.send('POST', `${urlOf(record)}/confirm`)).toMatchObject(
    refusal(409, 'cut short'),
  );
});

test('refuses a file past the limit, and steps out of order', async () => {
  const create = (size) =>
    assay.auditor.send('POST', `/api/finding/${pid}/import/create`, { name: 'scan', size });
  expect(await create(limits.importBytes + 1)).toMatchObject(refusal(413, '100 MB'));
  const url = urlOf((await create(10)).body);
  expect(await assay.auditor.send('POST', `${url}/read`)).toMatchObject(refusal(400, 'has not arrived'));
  expect(await assay.auditor.send('POST', `${url}/confirm`)).toMatchObject(refusal(409, 'not been read'));
});

describe('an export', () => {
  const drafts = [
    {
      title: '=SUM(A1) "重入" {0} <b>',
      severity: 'major',
      confidence: 'certain',
      status: 'acknowledged',
      category: ['privilege', 'logical-issue'],
      locations: [at('src/My Vault.sol', 7, 9), at('src/Pool.sol', 2)],
      description: '- First; a list\n\n```solidity\nif (a) { b(); }',
      impact: '+1 wei',
      recommendation: 'Fix it.',
      notes: 'N/A',
      references: [{ value: 'https://docs.example/a', description: 'The guide' }],
      cwe: ['CWE-841'],
      cvss: 'CVSS:3.1/AV:N/AC:L/PR:N/UI:N/S:U/C:H/I:N/A:N',
    },
    {
      title: 'On the web',
      pentestLocations: [
        { target: 'https://shop.example/?a=1,2', method: 'POST', parameter: 'a', note: 'twice' },
      ],
    },
    { title: 'Dismissed', triage: { status: 'invalid', reasons: ['Not in scope'] } },
    { title: 'Total', type: 'note' },
    { title: 'Twin' },
    { title: 'Twin' },
  ];
  const contentOf = (finding) =>
    Object.fromEntries(keysOf(findingFields.shape).map((field) => [field, finding[field]]));

  beforeEach(async () => {
    await assay.auditor.post(`/api/finding/${pid}/create`, drafts);
    await imported(fixture('slither.json'));
  });

  test.each(['json', 'csv', 'sarif'])(
    'as %s is whole in another project, and adds nothing to its own',
    async (format) => {
      const file = await exported(`format=${format}&internal=true`);
      const other = await newProject();
      expect(await imported(file, other)).toMatchObject({ skipped: { first: [] }, warnings: { first: [] } });
      expect((await listed(other)).map(contentOf)).toEqual((await listed()).map(contentOf));
      expect(await imported(file)).toMatchObject({ added: { count: 0 }, matched: { count: 9 } });
      expect((await imported(fixture('slither.json'), other)).added.count).toBe(0);
    },
  );

  test('as Markdown adds nothing to its own project, nor does its report', async () => {
    const nothing = { added: { count: 0 }, changed: { count: 0 } };
    await assay.auditor.patch(`/api/finding/${pid}/${(await listed())[0].fid}/update`, {
      description: 'It runs <script> for $5.',
    });
    expect(await imported(await exported('format=md&internal=true'))).toMatchObject({
      ...nothing,
      matched: { count: 9 },
    });
    const { version } = await assay.auditor.post(`/api/report/${pid}/version/create`, {});
    await assay.idle();
    for (const format of ['md', 'json']) {
      const headers = { authorization: `Bearer ${assay.auditor.token}` };
      const download = () =>
        fetch(`${assay.origin}/api/report/${pid}/version/${version}/export?format=${format}`, { headers });
      await download().then(() => assay.idle());
      expect(await imported(await (await download()).text())).toMatchObject({
        ...nothing,
        matched: { count: 4 },
      });
    }
  });

  test('as CSV starts no cell with a formula', async () => {
    const csv = `${await exported('format=csv')}`;
    expect(csv).toContain('"\'=SUM(A1)');
    expect(csv).not.toMatch(/,"[=+@-]/);
  });

  test('as Markdown keeps titles as text, and each finding out of the code of the last', async () => {
    const markdown = `${await exported('format=md')}`;
    expect(markdown).toContain('## =SUM(A1) "重入" {0} \\<b>'.replace('=', '\\='));
    expect(markdown).toContain('if (a) { b(); }\n```\n');
  });

  test('can keep to the report, whose versions import too', async () => {
    const { findings } = JSON.parse(`${await exported('which=report')}`);
    expect(findings).toHaveLength(4);
    const { version } = await assay.auditor.post(`/api/report/${pid}/version/create`, {});
    const saved = await assay.auditor.get(`/api/report/${pid}/version/${version}/export?format=json`);
    const file = await readFindings(Buffer.from(JSON.stringify(saved)));
    expect(file).toMatchObject({ format: 'assay', warnings: [], findings: { length: 4 } });
  });
});
