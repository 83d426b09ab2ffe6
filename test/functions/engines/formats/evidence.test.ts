import { expect, test } from 'vitest';
import { readFindings } from '#functions/engines/formats/import/index.ts';
import { fixture } from '#test/support/findings-files.ts';
import { at } from '#test/support/samples.ts';

const read = (name) => readFindings(fixture(name));
const first = async (name) => (await read(name)).findings[0];
const burpWith = (request, response = '', detail = '') =>
  Buffer.from(`<issues><issue><type>1</type><name>N</name><host>https://a.example</host><path>/</path><issueDetail><![CDATA[${detail}]]></issueDetail>
    <requestresponse><request base64="true">${btoa(request)}</request><response base64="true">${btoa(response)}</response></requestresponse></issue></issues>`);

test.each([
  ['burp-pairs.xml', ['id=FIRST', 'id=SECOND', 'BODYPROOF', 'CALLBACK.example.test']],
  ['zap-messages.xml', ['PUT /x HTTP/1.1\n\nREQBODY', '201 Created\n\nRESBODY']],
  ['nessus-compliance.nessus', ['minlen=four', 'minlen=twelve']],
  ['nessus-export.csv', ['offered on 443', 'offered on 8443']],
  ['sarif-flow-fix.sarif', ['1. routes.py:7\n1. db.py:30', '- routes.py:7']],
])('the evidence in %s is kept', async (name, parts) => {
  const { proofOfConcept } = await first(name);
  for (const part of parts) expect(proofOfConcept).toContain(part);
});

test.each([
  ['sarif-flow-fix.sarif', { recommendation: 'Bind the value instead.', locations: [at('db.py', 30)] }],
  ['nessus-web.nessus', { pentestLocations: [{ target: 'https://shop.example.test/' }] }],
  ['nuclei-url-only.jsonl', { pentestLocations: [{ target: 'https://shop.example.test/' }] }],
  ['nessus-zipped.zip', { title: 'Old web server' }],
  ['lines-as-text.json', { locations: [at('src/Fees.sol', 40)] }],
  ['cvss-no-prefix.csv', { cvss: 'CVSS:3.1/AV:N/AC:L/PR:N/UI:N/S:U/C:H/I:N/A:N' }],
  ['dates-1904.xlsx', { notes: expect.stringContaining('2026-03-04') }],
  [
    'tenable-cloud.csv',
    {
      severity: 'high',
      cvss: expect.stringContaining('C:H'),
      recommendation: 'Turn them off.',
      visible: false,
    },
  ],
  [
    'tenable-dotted.csv',
    { title: 'Short cipher keys', severity: 'high', pentestLocations: [{ target: 'web1:443' }] },
  ],
])('%s gives its one finding', async (name, finding) => {
  expect((await read(name)).findings).toMatchObject([finding]);
});

test("Nessus's CSV is read as its scan: a hidden finding for each plugin, with its ports and CVEs", async () => {
  const { format, findings } = await read('nessus-export.csv');
  expect(format).toBe('nessus');
  expect(findings).toMatchObject([
    {
      visible: false,
      severity: 'high',
      notes: '',
      pentestLocations: [{ target: '192.0.2.1:443' }, { target: '192.0.2.1:8443' }],
    },
    {
      pentestLocations: [{ target: '192.0.2.1:22' }],
      references: [{ value: 'CVE-2099-0001, CVE-2099-0002' }],
    },
    { severity: 'info', recommendation: '', pentestLocations: [{ target: '192.0.2.1' }] },
  ]);
});

test("compliance checks in Nessus's CSV are findings of their own", async () => {
  const row = (name, result) =>
    `21157,${result},h,0,Unix Compliance Checks,"""${name}"" : [${result}]\n\nWhy.\n\nActual Value:\nfour"`;
  const csv = [
    'Plugin ID,Risk,Host,Port,Name,Description',
    row('Length', 'FAILED'),
    row('Idle', 'PASSED'),
  ].join('\n');
  expect(await readFindings(Buffer.from(csv))).toMatchObject({
    findings: [
      {
        title: 'Length',
        severity: 'high',
        description: 'Why.',
        proofOfConcept: expect.stringContaining('four'),
      },
    ],
    skipped: [{ place: 'Row 3' }],
  });
});

test("SARIF's ratings are read from words and from a tool's own properties", async () => {
  expect((await read('sarif-severity.sarif')).findings.map(({ severity }) => severity)).toEqual([
    'critical',
    'medium',
    'minor',
  ]);
});

test('Nmap gives its services to the inventory, and findings for its scripts', async () => {
  const { findings, targets, skipped } = await read('nmap.xml');
  expect(targets).toEqual([
    { url: 'shop.example.test', description: '192.0.2.1' },
    { url: 'shop.example.test:22', description: 'tcp, ssh, OpenSSH 8.9' },
    { url: 'shop.example.test:443', description: 'tcp, ssl http' },
  ]);
  expect(findings).toMatchObject([
    { title: 'Open ports', severity: 'info', pentestLocations: { length: 2 } },
    { title: 'Output of the Nmap script http-title', severity: 'info' },
    { title: 'Weak padding', severity: 'high', references: [{ value: 'CVE-2099-0001' }] },
  ]);
  expect(skipped).toHaveLength(2);
});

test('the proof is shown even from deep in a long response', async () => {
  const file = burpWith(
    'GET / HTTP/1.1',
    `HTTP/1.1 200 OK\n\n${'x '.repeat(9000)}<i>9f3a</i>`,
    'It echoes <b>&lt;i&gt;9f3a</b>',
  );
  expect((await readFindings(file)).findings[0].proofOfConcept).toMatch(
    /more characters.*Further on.*<i>9f3a<\/i>/s,
  );
});

test('credentials are masked wherever they show, unless they are to be kept', async () => {
  const file = burpWith(
    'GET / HTTP/1.1\r\nCookie: sid=s3ss10nvalue\r\nAuthorization: Basic dXNlcjpwdw==',
    '',
    'The value s3ss10nvalue is weak',
  );
  const masked = await readFindings(file);
  expect(JSON.stringify(masked)).not.toMatch(/s3ss10nvalue|dXNlcjpwdw/);
  expect(masked.findings[0].proofOfConcept).toContain('Cookie: sid=[masked]\nAuthorization: Basic [masked]');
  expect(masked.warnings).toMatchObject([{ reason: 'Credentials in "N" are masked' }]);
  expect(JSON.stringify(await readFindings(file, { keepCredentials: true }))).toContain('sid=s3ss10nvalue');
});
