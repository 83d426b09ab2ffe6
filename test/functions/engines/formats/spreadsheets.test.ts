import { fromMarkdown } from 'mdast-util-from-markdown';
import { expect, test } from 'vitest';
import { readFindings } from '#functions/engines/formats/import/index.ts';
import { fixture, xlsxOf } from '#test/support/findings-files.ts';
import { at } from '#test/support/samples.ts';

const read = (content) => readFindings(Buffer.from(content));
const only = async (header, row) => (await read(`Title,${header}\nA finding,${row}`)).findings[0];

const rows = [
  ['Title', 'Severity', 'File', 'Line', 'Description'],
  ['Reentrancy', 'High', 'src/Vault.sol', '7', 'First, a call; then a "write".\nCafé'],
  ['Cheap loop', 'Gas', 'src/Pool.sol', '40', 'It reads storage.'],
];
const joined = (delimiter, table = rows) =>
  table
    .map((row) =>
      row.map((cell) => (/[",;\n]/.test(cell) ? `"${cell.replaceAll('"', '""')}"` : cell)).join(delimiter),
    )
    .join('\r\n');

test('rows become findings that need no triage', async () => {
  const { findings, skipped, warnings } = await readFindings(fixture('findings.csv'));
  expect(findings).toMatchObject([
    {
      severity: 'major',
      status: 'pending',
      category: ['logical-issue'],
      locations: [at('src/Vault.sol', 7)],
    },
    { severity: 'medium', status: 'resolved', visible: true, triage: null, origin: { type: 'upload' } },
    { severity: 'info', status: 'acknowledged' },
  ]);
  expect([...skipped, ...warnings]).toEqual([]);
});

test.each([
  ['semicolons', joined(';')],
  ['tabs, as UTF-16', Buffer.from(`\ufeff${joined('\t')}`, 'utf16le')],
  ['Windows-1252', Buffer.from(joined(','), 'latin1')],
  ['a sep= line', `sep=|\r\n${joined('|')}`],
  ['a title and empty rows', `Audit of Vault, May\r\n;;;;\r\n${joined(';')}\r\n;;;;\r\n\r\n`],
  [
    'other names and cases',
    joined(',', [[' ISSUE ', 'risk', 'File Path', 'Line(s)', 'details'], ...rows.slice(1)]),
  ],
  ['a repeated header and a total', joined(',', [rows[0], rows[1], rows[0], rows[2], ['Total', '2']])],
  [
    'a workbook',
    xlsxOf({
      Cover: [['Confidential']],
      Findings: [['Audit'], [], ...rows.map((row) => [null, ...row.map((cell) => Number(cell) || cell)])],
    }),
  ],
])('reads the same with %s', async (_, content) => {
  const { findings } = await read(joined(','));
  expect(findings).toHaveLength(2);
  expect((await read(content)).findings).toEqual(findings);
});

test.each([
  ['A.sol:10-12', [at('A.sol', 10, 12)]],
  ['A.sol#L10-L12', [at('A.sol', 10, 12)]],
  ['my code\\A.sol (lines 10 to 12)', [at('my code/A.sol', 10, 12)]],
  ['A.sol:3, 9; B.sol [L4-L5]', [at('A.sol', 3), at('A.sol', 9), at('B.sol', 4, 5)]],
  ['A.sol:3:14', [at('A.sol', 3)]],
  ['https://github.com/acme/vault/blob/main/src/A.sol#L8', [at('src/A.sol', 8)]],
  ['ERC20.sol', [at('ERC20.sol', 1)]],
])('reads the location %s', async (cell, locations) => {
  expect((await only('Location', `"${cell}"`)).locations).toEqual(locations);
});

test('a web address is a target', async () => {
  expect((await only('Location,Method,Parameter', 'https://shop.example/a,POST,q')).pentestLocations).toEqual(
    [{ target: 'https://shop.example/a', method: 'POST', parameter: 'q' }],
  );
});

test.each([
  ['HIGH', 'major'],
  ['3 - Low', 'minor'],
  ['Medium Risk', 'medium'],
  ['C', 'critical'],
  ['Major', 'major'],
])('reads the severity %s', async (cell, severity) =>
  expect((await only('Severity', cell)).severity).toBe(severity),
);

test('what has no field, or fits none, is warned of and kept in the notes', async () => {
  const { findings, warnings } = await read('ID,Title,Severity,Owner\nH-1,A finding,Spicy,Ada');
  expect(findings[0].severity).toBeNull();
  for (const value of ['H-1', 'Spicy', 'Owner: Ada']) expect(findings[0].notes).toContain(value);
  expect(warnings).toEqual([
    { place: 'Row 1', reason: expect.stringContaining('Owner') },
    { place: 'Row 2', reason: expect.stringContaining('Unknown severity "Spicy"') },
  ]);
});

test('each row that gives no finding is named', async () => {
  const { findings, skipped } = await read('Title,Severity\nA,Low\n\n,High\nB, with a comma,Low\nA,Low');
  expect(findings).toHaveLength(1);
  expect(Object.fromEntries(skipped.map(({ place, reason }) => [place, reason]))).toEqual({
    'Row 4': expect.stringContaining('no title'),
    'Row 5': expect.stringContaining('3 cells'),
    'Row 6': 'The same as Row 2',
  });
});

test('lines that Excel has turned into a date are not taken for a line', async () => {
  const { findings, warnings } = await read(
    xlsxOf({
      A: [
        ['Title', 'File', 'Lines'],
        ['X', 'A.sol', { date: 45942 }],
      ],
    }),
  );
  expect(findings[0].locations).toEqual([]);
  expect(warnings).toEqual([{ place: 'Sheet "A", row 2', reason: expect.stringContaining('2025-10-12') }]);
});

test('a merged cell holds for each of its rows, and a far cell costs nothing', async () => {
  const cell = (ref, text) => `<c r="${ref}" t="inlineStr"><is><r><t>${text}</t></r></is></c>`;
  const sheet = `<sheetData><row>${cell('A1', 'Title')}${cell('B1', 'Severity')}</row>
    <row>${cell('A2', 'X')}${cell('B2', 'Low')}</row><row>${cell('A3', 'Y')}</row>
    <row r="1048576">${cell('XFD1048576', 'stray')}</row></sheetData><mergeCells><mergeCell ref="B2:B3"/></mergeCells>`;
  const { findings, skipped } = await read(xlsxOf({ A: sheet }));
  expect(findings.map(({ severity }) => severity)).toEqual(['minor', 'minor']);
  expect(skipped[0].reason).toContain('XFD1048576');
});

test.each([
  ['`src/A.sol#L4-L6`', 'src/A.sol'],
  ['[A.sol#L4](https://github.com/a/b/blob/main/src/A.sol#L4-L6)', 'src/A.sol'],
  ['https://github.com/a/b/blob/main/my%20src/A.sol?plain=1#L4C2-L6C9', 'my src/A.sol'],
])('reads the location %s, as copied from Markdown or a browser', async (cell, path) => {
  expect((await only('Location', cell)).locations).toEqual([at(path, 4, 6)]);
});

test("a Markdown table's rule is no finding", async () => {
  const { findings } = await read('| Title | Severity |\n|:--|---|\n| Theft | Very High |');
  expect(findings).toMatchObject([{ title: 'Theft', severity: 'critical' }]);
});

test('a second table is read by its own header', async () => {
  const { findings } = await read('Title,Severity,Status\nOne,High,Open\n\nRisk,Issue,State\nLow,Two,Fixed');
  expect(findings).toMatchObject([{ title: 'One' }, { title: 'Two', severity: 'minor', status: 'resolved' }]);
});

test('warns when an open quotation mark takes the next row into its cell', async () => {
  const { warnings } = await read('Title,Description\nOne,"open\nTwo,"closed"\nThree,plain');
  expect(warnings).toEqual([{ place: 'Row 2', reason: expect.stringContaining('not closed') }]);
});

const shown = (node) =>
  node.type === 'break' ? '\n' : (node.value?.replaceAll('\n', ' ') ?? node.children.map(shown).join(''));

test.each([
  'Anyone can read \\\\files01\\hr\\_pay and __init__.py.\nHost A\nHost B',
  '2**256 - 1 and 2**128, or src/**/*.sol and <script>',
  'Totals\n---\n+ one\n# two',
])('a plain cell reads as it was typed: %j', async (text) => {
  const [paragraph, ...rest] = fromMarkdown((await only('Description', `"${text}"`)).description).children;
  expect([shown(paragraph), ...rest]).toEqual([text]);
});

test('markup that is plainly meant stays markup', async () => {
  const text =
    '**Note:** `_pay` at https://a.example/_x_\n\n```sol\na * b;\nc;\n```\n\n| A | B |\n|---|---|\n| 1 | 2 |';
  expect((await only('Description', `"${text}"`)).description).toBe(text);
});

test("a tracker's flags dismiss and resolve", async () => {
  expect((await readFindings(fixture('flags.csv'))).findings).toMatchObject([
    { visible: false, triage: { status: 'invalid', reasons: ['Incorrect finding'] } },
    { visible: true, status: 'resolved', triage: null },
  ]);
});

test.each([
  ['Status', 'False Positive', { visible: false, triage: { status: 'invalid' } }],
  ['Status', 'Out of scope', { triage: { reasons: ['Not in scope'] } }],
  ['Status', '✅ Fixed in 3f2a1c', { status: 'resolved', notes: expect.stringContaining('3f2a1c') }],
  ['Status', 'Partially-Resolved', { status: 'partially-resolved' }],
  ['File,Line', 'A.sol,"1,240"', { locations: [at('A.sol', 1240)] }],
  ['File,Line', 'A.sol,1.240-1.250', { locations: [at('A.sol', 1240, 1250)] }],
  ['File,Line', 'A.sol,"40, 120"', { locations: [at('A.sol', 40), at('A.sol', 120)] }],
  ['File,Line', 'A.sol,12 and 14', { locations: [at('A.sol', 12), at('A.sol', 14)] }],
  ['Status', 'Retest passed', { status: 'resolved' }],
  ['Target', 'src/lib.rs:4', { locations: [at('src/lib.rs', 4)], pentestLocations: [] }],
  ['Target', 'docs.rs', { locations: [], pentestLocations: [{ target: 'docs.rs' }] }],
  ['Affected asset', 'admin/login.php', { pentestLocations: [{ target: 'admin/login.php' }] }],
  ['CWE', '"1,021"', { cwe: ['CWE-1021'] }],
  ['Severity', '"7,5"', { severity: 'major' }],
  ['Host,Port', 'db.example,"5,432"', { pentestLocations: [{ target: 'db.example:5432' }] }],
])('reads %s from %s', async (header, row, fields) => expect(await only(header, row)).toMatchObject(fields));

test("Security Center's plugin output comes without its tags", async () => {
  const { findings } = await read('Plugin,Plugin Name,Plugin Text\n1,Old,<plugin_output>v1</plugin_output>');
  expect(findings[0].proofOfConcept).toBe('```\nv1\n```');
});
