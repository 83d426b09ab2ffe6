import { readFileSync } from 'node:fs';
import { zipOf } from './archives.ts';

/** A file of test/fixtures/import. */
export const fixture = (name) => readFileSync(new URL(`../fixtures/import/${name}`, import.meta.url));

const escaped = (text) => text.replaceAll('&', '&amp;').replaceAll('<', '&lt;');

/** A workbook from each sheet's rows. A cell is text, a number, `{ date }` or null, and a sheet may be raw XML. */
export function xlsxOf(sheets, zipOptions) {
  const strings = [];
  const cellOf = (value, at) => {
    if (typeof value === 'string') return `<c r="${at}" t="s"><v>${strings.push(value) - 1}</v></c>`;
    return value === null ? '' : `<c r="${at}" s="${value.date ? 1 : 0}"><v>${value.date ?? value}</v></c>`;
  };
  const rowOf = (cells, row) =>
    `<row r="${row + 1}">${cells.map((value, at) => cellOf(value, String.fromCharCode(65 + at) + (row + 1))).join('')}</row>`;
  const parts = Object.values(sheets).map((rows, at) => [
    `xl/worksheets/${at}.xml`,
    `<worksheet>${typeof rows === 'string' ? rows : `<sheetData>${rows.map(rowOf).join('')}</sheetData>`}</worksheet>`,
  ]);
  const names = Object.keys(sheets).map((name, at) => `<sheet name="${name}" r:id="s${at}"/>`);
  const links = [
    ...parts.map(([path], at) => `<Relationship Id="s${at}" Type="t/worksheet" Target="/${path}"/>`),
    '<Relationship Id="a" Type="t/sharedStrings" Target="strings.xml"/>',
    '<Relationship Id="b" Type="t/styles" Target="styles.xml"/>',
  ];
  return zipOf(
    [
      ['xl/workbook.xml', `<workbook><sheets>${names.join('')}</sheets></workbook>`],
      ['xl/_rels/workbook.xml.rels', `<Relationships>${links.join('')}</Relationships>`],
      ['xl/strings.xml', `<sst>${strings.map((text) => `<si><t>${escaped(text)}</t></si>`).join('')}</sst>`],
      ['xl/styles.xml', '<styleSheet><cellXfs><xf numFmtId="0"/><xf numFmtId="16"/></cellXfs></styleSheet>'],
      ...parts,
    ],
    zipOptions,
  );
}

/** A spreadsheet of `count` distinct findings. */
export const manyRows = (count) =>
  [
    'Title,Severity,Location,Description,Recommendation',
    ...Array.from(
      { length: count },
      (_, at) =>
        `Finding ${at},Medium,src/Vault.sol:${at + 1},${'It goes wrong. '.repeat(30)},${'Put it right. '.repeat(10)}`,
    ),
  ].join('\n');
