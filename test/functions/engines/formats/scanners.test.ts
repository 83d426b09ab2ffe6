import { fromMarkdown } from 'mdast-util-from-markdown';
import { describe, expect, test } from 'vitest';
import { readFindings } from '#functions/engines/formats/import/index.ts';
import { fixture } from '#test/support/findings-files.ts';
import { at } from '#test/support/samples.ts';

const read = (name) => readFindings(fixture(name));
const readText = (text) => readFindings(Buffer.from(typeof text === 'string' ? text : JSON.stringify(text)));
const fingerprints = ({ findings }) => findings.map(({ fingerprint }) => fingerprint);

describe.each([
  ['slither.json', 'slither', 3],
  ['aderyn.json', 'aderyn', 2],
  ['mythril.json', 'mythril', 1],
  ['scan.sarif', 'sarif', 2],
  ['semgrep.json', 'semgrep', 2],
  ['burp.xml', 'burp', 2],
  ['zap.xml', 'zap', 1],
  ['scan.nessus', 'nessus', 2],
  ['nuclei.jsonl', 'nuclei', 1],
  ['ada.weaudit', 'weaudit', 2],
])('%s', (name, format, count) => {
  test('is known by its content, and gives distinct findings for triage', async () => {
    const file = await read(name);
    expect(file.format).toBe(format);
    expect(new Set(fingerprints(file)).size).toBe(count);
    for (const finding of file.findings)
      expect(finding).toMatchObject({
        visible: false,
        triage: { status: 'pending' },
        origin: { type: 'tool' },
      });
  });

  test('reads the same after PowerShell has saved it', async () => {
    const saved = Buffer.from(`\ufeff${fixture(name)}`.replaceAll('\n', '\r\n'), 'utf16le');
    expect(await readFindings(saved)).toEqual(await read(name));
  });

  test('is refused with the line when it is cut short', async () => {
    await expect(readFindings(fixture(name).subarray(0, -12))).rejects.toThrow(
      /^Line \d+, column \d+: not valid/,
    );
  });
});

test("Slither's detectors are rated as in the check, and unknown ones by their impact", async () => {
  const [reentrancy, custom, version] = (await read('slither.json')).findings;
  expect(reentrancy).toMatchObject({ rule: 'reentrancy-eth', swc: ['SWC-107'], confidence: 'medium' });
  expect(reentrancy.locations).toContainEqual(at('src/Vault.sol', 7));
  expect(reentrancy.description).toContain('`Vault.withdraw()`');
  expect(custom).toMatchObject({ severity: 'minor', locations: [at('src/Vault.sol', 3)] });
  expect(version.description).toContain('solc-0.8.0 is too old');
});

test('Aderyn gives a finding for each detector, with all its instances', async () => {
  const [high, low] = (await read('aderyn.json')).findings;
  expect(high).toMatchObject({
    severity: 'major',
    locations: [at('src/Vault.sol', 7), at('src/Pool.sol', 21)],
  });
  expect(high.description).toContain('The result is dropped.');
  expect(low.severity).toBe('minor');
});

test("Mythril's transactions become reproduction steps", async () => {
  const [finding] = (await read('mythril.json')).findings;
  expect(finding).toMatchObject({ swc: ['SWC-107'], locations: [at('/home/ci/app/src/Vault.sol', 9, 10)] });
  expect(finding.reproduce).toContain('2. 0xbb calls withdraw()');
});

test("Mythril's jsonv2 warns that it has no lines", async () => {
  const issue = {
    swcID: 'SWC-101',
    swcTitle: 'Overflow',
    severity: 'High',
    description: { head: 'It wraps.' },
  };
  const { findings, warnings } = await readText([{ sourceFormat: 'text', issues: [issue] }]);
  expect(findings).toMatchObject([{ title: 'Overflow', swc: ['SWC-101'], severity: 'major' }]);
  expect(warnings[0].reason).toContain('no lines');
});

test('SARIF resolves rules, artifacts and message templates, and says what is no finding', async () => {
  const { findings, skipped } = await read('scan.sarif');
  expect(findings).toMatchObject([
    {
      title: 'Unbounded copy',
      severity: 'critical',
      description: 'buf may overflow {here}',
      cwe: ['CWE-120'],
      locations: [at('/work/my app/a.c', 12)],
    },
    { rule: 'L2', severity: 'minor', description: 'Unused \\<b> variable', locations: [at('src/b.c', 3)] },
  ]);
  expect(skipped).toEqual([
    { place: 'runs[0].results[2]', reason: expect.stringContaining('"pass"') },
    { place: 'runs[0].results[3]', reason: 'It is suppressed: kept for the ABI' },
  ]);
});

test("Semgrep's errors are warnings, and its silenced results are skipped", async () => {
  const { findings, skipped, warnings } = await read('semgrep.json');
  expect(findings[0]).toMatchObject({
    title: 'Input reaches eval',
    cwe: ['CWE-95'],
    confidence: 'high',
    locations: [{ file: 'app/run.js' }],
  });
  expect(skipped).toMatchObject([{ place: 'results[2]' }]);
  expect(warnings[0].reason).toContain('app/old.js');
});

test('fingerprints survive moved lines, spacing and order, but not other code', async () => {
  const report = JSON.parse(`${fixture('semgrep.json')}`);
  const before = fingerprints(await readText(report));
  for (const result of report.results) {
    result.start.line += 7;
    result.extra.lines = `\t${result.extra.lines}`;
  }
  report.results.reverse();
  expect(fingerprints(await readText(report)).reverse()).toEqual(before);
  report.results[1].extra.lines = 'eval(changed)';
  expect(before).not.toContain(fingerprints(await readText(report))[0]);
});

test('weAudit counts lines from 0', async () => {
  const { findings, skipped } = await read('ada.weaudit');
  expect(findings).toMatchObject([
    { severity: 'major', locations: [at('src/Vault.sol', 7, 9)], proofOfConcept: 'Eve re-enters.' },
    { type: 'note', severity: null, locations: [at('src/Vault.sol', 1)] },
  ]);
  expect(skipped[0].reason).toContain('Old worry');
});

test("Burp's issues of one type make one finding, rated as the worst", async () => {
  const { findings, skipped } = await read('burp.xml');
  expect(findings[0]).toMatchObject({
    severity: 'high',
    cwe: ['CWE-79'],
    category: ['injection'],
    pentestLocations: [
      { target: 'https://shop.example/help', parameter: 'lang', note: 'cookie' },
      { target: 'https://shop.example/search', method: 'GET', parameter: 'q' },
    ],
  });
  expect(findings[0].proofOfConcept).toContain('GET /search?q=x HTTP/1.1');
  expect(skipped[0].reason).toContain('false positive');
});

test("a scanner's HTML keeps its words, and gives no markup, image or script link", async () => {
  const [{ description }] = (await read('burp.xml')).findings;
  expect(description).toContain('Input is **echoed**.\n\n- [Guide](https://docs.example/xss)\n- Trap');
  const tree = JSON.stringify(fromMarkdown(description));
  expect(tree).toContain('<script>alert(2)</script>');
  expect(tree).not.toMatch(/"type":"(html|image)"|javascript:/);
});

test("ZAP's XML and JSON give the same finding", async () => {
  const [finding] = (await read('zap.xml')).findings;
  expect(finding).toMatchObject({
    severity: 'low',
    description: 'It travels in the clear.\n\nAnyone on the path reads it.',
    references: [{ value: 'https://docs.example/cookies' }],
  });
  const instances = finding.pentestLocations.map(({ target, method }) => ({
    uri: target,
    method,
    param: 'sid',
  }));
  const alerts = [{ pluginid: '10011', alert: finding.title, riskcode: '1', instances }];
  expect(fingerprints(await readText({ site: [{ alerts }] }))).toEqual([finding.fingerprint]);
});

test("Nessus gathers a plugin's hosts, and keeps a version 2 vector in the notes", async () => {
  const [tls, uptime] = (await read('scan.nessus')).findings;
  expect(tls).toMatchObject({
    cvss: 'CVSS:3.1/AV:N/AC:L/PR:N/UI:N/S:U/C:H/I:N/A:N',
    cwe: ['CWE-327'],
    description: 'Ciphers such as \\*RC4\\* are offered.',
    pentestLocations: [{ target: '192.0.2.1:443' }, { target: '192.0.2.2:443' }],
  });
  expect(uptime).toMatchObject({ cvss: '', recommendation: '', notes: expect.stringContaining('Au:N') });
});

test("Nuclei's lines and its list give the same findings", async () => {
  const { findings } = await read('nuclei.jsonl');
  expect(findings[0].pentestLocations).toHaveLength(2);
  expect((await readText(`[${`${fixture('nuclei.jsonl')}`.trim().split('\n')}]`)).findings).toEqual(findings);
});

test('an issue at more places than a finding holds is split, and loses none', async () => {
  const results = Array.from({ length: 5001 }, (_, n) => ({
    'template-id': 't',
    info: { name: 'Open' },
    host: `h${n}`,
  }));
  const { findings } = await readText(results);
  expect(findings.map(({ pentestLocations }) => pentestLocations.length)).toEqual([5000, 1]);
});

test("the parts of a split finding in a report version's JSON are one finding", async () => {
  const parts = ['A.sol', 'B.sol'].map((file) => ({
    pid: 'p',
    fid: '1',
    title: 'Split',
    split: true,
    locations: [{ file, start: 1 }],
  }));
  const { findings } = await readFindings(Buffer.from(JSON.stringify({ findings: parts })));
  expect(findings).toMatchObject([{ locations: [{ file: 'A.sol' }, { file: 'B.sol' }] }]);
});
