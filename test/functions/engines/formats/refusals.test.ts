import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readFindings } from '#functions/engines/formats/import/index.ts';
import { limits } from '#shared/domain/common/limits.ts';
import { Refusal } from '#shared/domain/common/refusal.ts';
import { zipOf } from '#test/support/archives.ts';
import { fixture, xlsxOf } from '#test/support/findings-files.ts';

const read = (content) => readFindings(Buffer.from(content));
const withEntity = (entities) =>
  `<!DOCTYPE issues [${entities}]>\n<issues><issue><name>&b;</name></issue></issues>`;
const sheet = { A: [['Title'], ['x'.repeat(100_000)]] };

test.each([
  ['nothing', ' \n', /empty/],
  ['a PDF', '%PDF-1.7', /not a file of findings/],
  ['an old workbook', Buffer.from('d0cf11e0a1b11ae1', 'hex'), /Save it as XLSX/],
  ['a zip of something else', zipOf({ 'a.json': '{}', 'b.json': '{}' }), /not an XLSX workbook/],
  ['half a workbook', xlsxOf(sheet).subarray(0, 300), /damaged or cut short/],
  [
    'a workbook that unpacks past the limit',
    xlsxOf(sheet, { declaredSize: limits.importBytes + 1 }),
    /limit of 100 MB/,
  ],
  ['a workbook that understates its size', xlsxOf(sheet, { declaredSize: 20 }), /too many bytes/],
  [
    'a stray word in JSON',
    '{\n  "runs": [],\n  "version": oops,\n  "other": "and some more"\n}',
    /^Line 3, column 14/,
  ],
  ['a bad line of JSON Lines', '{"title":"A"}\n{"title":"B"}\n{"title" "C"}', /^Line 3, column 10/],
  ['endless nesting', `[{"title":"A","notes":${'['.repeat(50_000)}${']'.repeat(50_000)}}]`, /deeply nested/],
  ['JSON of another kind', '{"name":"app"}', /none of the formats/],
  ['XML of another kind', '<html></html>', /root <html>/],
  ['entities that multiply', withEntity('<!ENTITY a "aa"><!ENTITY b "&a;&a;">'), /^Line 2.*never expands/],
  ['an entity that names a file', withEntity('<!ENTITY b SYSTEM "secret.txt">'), /^Line 2.*never expands/],
  ['a failed run', '{"success":false,"error":"solc is missing","results":{}}', /solc is missing/],
  ['only malformed results', '{"errors":[],"results":[{"check_id":"a"}]}', /results\[0\]: path: Required/],
  ['a table without a header', 'a,b\n1,2', /no header row.*"a,b"/],
  ['an open quotation', 'Title,Severity\nA,Low\n"B,Low\nC,Low', /^Row 3: a quotation mark/],
])('refuses %s, and says why', async (_, content, reason) => {
  const error = await read(content).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(Refusal);
  expect(error.message).toMatch(reason);
});

test('refuses a file past the limit', async () => {
  await expect(readFindings(new Uint8Array(limits.importBytes + 1))).rejects.toMatchObject({ status: 413 });
});

test('one malformed result is skipped, and the rest are read', async () => {
  const report = JSON.parse(`${fixture('semgrep.json')}`);
  report.results[0].start.line = 'four';
  const { findings, skipped } = await read(JSON.stringify(report));
  expect(findings).toHaveLength(1);
  expect(skipped[0]).toEqual({ place: 'results[0]', reason: expect.stringContaining('start.line') });
});

test('a damaged file is read or refused, and never crashes a reader', async () => {
  const names = [
    'slither.json',
    'aderyn.json',
    'mythril.json',
    'scan.sarif',
    'semgrep.json',
    'burp.xml',
    'zap.xml',
    'scan.nessus',
    'nuclei.jsonl',
    'ada.weaudit',
    'findings.csv',
    'nmap.xml',
    'nessus-export.csv',
    'sarif-flow-fix.sarif',
  ];
  const files = [
    ...names.map(fixture),
    xlsxOf(
      {
        A: [
          ['Title', 'Line'],
          ['X', 3],
        ],
      },
      { method: 0 },
    ),
  ];
  const damage = fc.tuple(fc.nat(files.length - 1), fc.nat(), fc.constantFrom(...'"<&-0x,\n'));
  const property = fc.asyncProperty(damage, async ([which, offset, character]) => {
    const bytes = Buffer.from(files[which]);
    bytes.write(character, offset % bytes.length);
    await readFindings(bytes).catch((error) => expect(error).toBeInstanceOf(Refusal));
  });
  await fc.assert(property, { seed: 5, numRuns: 600 });
});
