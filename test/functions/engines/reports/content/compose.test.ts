import { expect, test } from 'vitest';
import { composeReport } from '#functions/engines/reports/content/compose.ts';
import { textOf } from '#shared/domain/reports/document/blocks.ts';
import { ROOT, versionOf } from '#test/functions/engines/reports/versions.ts';

const compose = (fields) => composeReport({ version: versionOf(fields), files: new Map() });
const titles = ({ sections }) => sections.map(({ title }) => title);
const section = ({ sections }, name) => sections.find(({ title }) => title === name);
const idsIn = ({ blocks }) => blocks.flatMap(({ id }) => id ?? []);
const counts = ({ summary }) =>
  summary.blocks
    .find(({ kind }) => kind === 'charts')
    .charts.map(({ slices }) => slices.map(({ label, count }) => `${label} ${count}`));

test('leaves out the sections that have nothing in them', () => {
  expect(titles(compose({ report: { review: ' \n' } }))).toEqual(['Overview', 'Disclaimer']);
});

test('sets optimizations apart and keeps the order of the rest', () => {
  const report = compose({
    findings: [{ severity: 'info' }, { severity: 'optimization' }, { severity: 'major' }],
  });
  expect(idsIn(section(report, 'Findings'))).toEqual(['VAU-01', 'VAU-03']);
  expect(idsIn(section(report, 'Optimizations'))).toEqual(['VAU-02']);
});

test('counts every finding once in each chart, even one without a severity', () => {
  const findings = [{ severity: 'major', status: 'resolved' }, { severity: 'major' }, { severity: null }];
  expect(counts(compose({ findings }))).toEqual([
    ['Critical 0', 'Major 2', 'Medium 0', 'Minor 0', 'Informational 0', 'Unrated 1'],
    ['Resolved 1', 'Mitigated 0', 'Partially Resolved 0', 'Acknowledged 0', 'Declined 0', 'Pending 2'],
  ]);
});

test('holds no internal field', () => {
  const report = compose({
    project: { notes: 'INTERNAL', hubspot: ['INTERNAL'], bd: ['internal@example.com'] },
    findings: [
      {
        notes: 'INTERNAL',
        review: { 'internal@example.com': { status: 'disputed', note: 'INTERNAL' } },
        triage: { status: 'valid', reasons: ['INTERNAL'] },
        violations: { privilege: 'INTERNAL' },
        origin: { type: 'tool', toolId: 'INTERNAL', pid: 'INTERNAL' },
      },
    ],
  });
  expect(JSON.stringify(report)).not.toMatch(/internal/i);
});

test('groups checksums by source when there are several', () => {
  const checksums = [ROOT, '$/github/acme/oracle/abc123'].map((root) => ({
    id: `${root}/A.sol`,
    path: 'A.sol',
    loc: 1,
    checksum: 'ab',
  }));
  const headings = section(compose({ checksums }), 'Scope').blocks.filter(({ kind }) => kind === 'heading');
  expect(headings.map(({ runs }) => runs[0].text)).toEqual(['acme/vault @ 0212f9d', 'acme/oracle @ abc123']);
});

test('gives a pentest its targets, window, locations, steps and severities', () => {
  const report = compose({
    project: {
      type: 'pentest',
      targets: [{ url: '10.0.4.0/24' }],
      testingWindow: ['2026-02-23', '2026-03-06'],
    },
    findings: [
      {
        severity: 'high',
        pentestLocations: [{ target: '/api/orders', parameter: 'sort' }],
        reproduce: 'Sign in.',
      },
    ],
  });
  expect(counts(report)[0]).toEqual(['Critical 0', 'High 1', 'Medium 0', 'Low 0', 'Informational 0']);
  for (const text of [
    '10.0.4.0/24',
    'February 23 – March 6, 2026',
    '/api/orders',
    'sort',
    'Reproduction Steps',
    'Sign in.',
  ])
    expect(JSON.stringify(report)).toContain(text);
});

test('gives an incident its timeline, evidence, loss and root cause', () => {
  const hash = `0x${'ab'.repeat(32)}`;
  const report = compose({
    project: {
      type: 'incident',
      incidentFid: '2',
      loss: { amount: 1250000.5, currency: 'USD' },
      timeline: [{ time: '2026-03-01T23:30:05-05:00', event: 'The pool is drained.' }],
      transactions: [{ chain: 'bsc', hash }],
    },
    findings: [{}, {}],
  });
  expect(titles(report).slice(1, 5)).toEqual([
    'Timeline',
    'Root Cause',
    'On-Chain Evidence',
    'Other Findings',
  ]);
  expect(idsIn(section(report, 'Root Cause'))).toEqual(['VAU-02']);
  expect(idsIn(section(report, 'Other Findings'))).toEqual(['VAU-01']);
  for (const text of ['2026-03-02 04:30:05', '1,250,000.50 USD', `https://bscscan.com/tx/${hash}`])
    expect(JSON.stringify(report)).toContain(text);
});

test('gives a pentest finding its score, weaknesses and retest result', () => {
  const cvss = 'CVSS:3.1/AV:N/AC:L/PR:N/UI:R/S:C/C:L/I:L/A:N';
  const findings = [{ cvss, cwe: ['CWE-79'], status: 'resolved', alleviation: 'Now encoded.' }, {}];
  const [, retested, pending] = section(
    compose({ project: { type: 'pentest' }, findings }),
    'Findings',
  ).blocks;
  for (const text of [
    '6.1 Medium',
    cvss,
    'definitions/79.html',
    'Retest Result',
    'has been fixed',
    'Now encoded.',
  ])
    expect(JSON.stringify(retested)).toContain(text);
  expect(pending.blocks).toEqual([]);
});

test("shows evidence once, even if the finding's text already does", () => {
  const version = versionOf({
    findings: [{ description: '- ![In the text](attachment:a)' }],
    evidence: ['a', 'b'].map((id) => ({ id, fid: '1', name: `${id}.png`, contentType: 'image/png' })),
  });
  const report = composeReport({
    version,
    files: new Map(),
    pictures: new Map([
      ['a', {}],
      ['b', {}],
    ]),
  });
  expect(JSON.stringify(report).match(/(?<="caption":")[^"]+/g)).toEqual(['In the text', 'b.png']);
});

test("lists an incident's flow of funds, naming the addresses that it knows", () => {
  const address = `0x${'AB'.repeat(20)}`;
  const project = {
    type: 'incident',
    addresses: [{ chain: 'bsc', address, note: 'Attacker' }],
    flows: [{ from: 'Pool', to: address, amount: 1200.5, asset: 'BNB', note: 'Drained' }],
  };
  const [{ rows }] = section(compose({ project }), 'Flow of Funds').blocks;
  expect(rows[0].map(textOf)).toEqual(['1', 'Pool', '→', `Attacker\n${address}`, '1,200.50 BNB\nDrained']);
});
