import { posix } from 'node:path';
import type { Reading } from '#functions/engines/formats/import/reading.ts';
import { elementsAt, textAt, type XmlElement } from '#functions/engines/formats/import/syntax/xml.ts';
import type { Zip } from '#functions/engines/formats/import/syntax/zip.ts';
import { invalid } from '#shared/domain/common/refusal.ts';
import { noHeader, type Row, readRows } from './rows.ts';

/** Columns A to IV. Rows are dense, so a lone cell in the last of 16,384 columns would be costly. */
const MAX_COLUMNS = 256;
const DAY_MS = 86_400_000;

interface Workbook {
  strings: string[];
  /** For each cell style, whether it shows numbers as dates. */
  isDate: boolean[];
  /** The day that dates count from. */
  epoch: number;
}

/** Text, plain or in formatted runs. Control characters are written as `_x000D_`. */
const richText = (item: XmlElement) =>
  [...elementsAt(item, 't'), ...elementsAt(item, 'r', 't')]
    .map(({ text }) => text)
    .join('')
    .replace(/_x([\dA-F]{4})_/gi, (_, code) => String.fromCharCode(Number.parseInt(code, 16)));

function dateStylesOf(styles: XmlElement): boolean[] {
  const codes = new Map(
    elementsAt(styles, 'numFmts', 'numFmt').map(({ attributes }) => [
      attributes.numFmtId,
      attributes.formatCode,
    ]),
  );
  return elementsAt(styles, 'cellXfs', 'xf').map(({ attributes: { numFmtId } }) => {
    const isBuiltIn = Number(numFmtId) >= 14 && Number(numFmtId) <= 22;
    return isBuiltIn || /[dy]/i.test(codes.get(numFmtId)?.replace(/"[^"]*"|\[[^[\]]*\]/g, '') ?? '');
  });
}

/** Excel turns the lines "10-12" into a date. Read as one, it is at least not taken for line 45,942. */
function textOf(cell: XmlElement, { strings, isDate, epoch }: Workbook): string {
  const { t: type = 'n', s: style } = cell.attributes;
  const value = textAt(cell, 'v');
  if (type === 'inlineStr') return elementsAt(cell, 'is').map(richText).join('');
  if (!value) return '';
  if (type === 's') return strings[Number(value)] ?? '';
  if (type === 'b') return String(value === '1');
  if (type !== 'n') return value;
  const date = isDate[Number(style)] && new Date(epoch + Number(value) * DAY_MS).toJSON();
  return date ? date.slice(0, 10) : String(Number(value));
}

/** "C7" is column 2, from 0. */
const columnOf = (reference: string) =>
  [...reference.replace(/\d.*/s, '')].reduce((column, letter) => column * 26 + letter.charCodeAt(0) - 64, 0) -
  1;

/** A cell merged down over several rows, such as one severity for a group, holds for each of them. */
function fillMerged(sheet: XmlElement, rows: Map<number, Row>): void {
  for (const { attributes } of elementsAt(sheet, 'mergeCells', 'mergeCell')) {
    const [, letters = '', first, last] = /^([A-Z]+)(\d+):\1(\d+)$/.exec(attributes.ref ?? '') ?? [];
    const column = columnOf(letters);
    const value = rows.get(Number(first))?.cells[column];
    for (let number = Number(first) + 1; value && number <= Number(last); number++) {
      const cells = rows.get(number)?.cells;
      if (!cells || cells[column]) break;
      cells[column] = value;
    }
  }
}

function rowsOf(sheet: XmlElement, name: string, workbook: Workbook, reading: Reading): Row[] {
  const rows = new Map<number, Row>();
  let number = 0;
  for (const row of elementsAt(sheet, 'sheetData', 'row')) {
    number = Number(row.attributes.r ?? number + 1);
    const place = `${name}, row ${number}`;
    const cells: string[] = [];
    let column = -1;
    for (const cell of elementsAt(row, 'c')) {
      column = cell.attributes.r ? columnOf(cell.attributes.r) : column + 1;
      const text = textOf(cell, workbook);
      if (text && column < MAX_COLUMNS) cells[column] = text;
      else if (text)
        reading.skip(place, `Cell ${cell.attributes.r} is past the first ${MAX_COLUMNS} columns`);
    }
    if (cells.length > 0) rows.set(number, { place, cells });
  }
  fillMerged(sheet, rows);
  return [...rows.values()].map(({ place, cells }) => ({
    place,
    cells: Array.from(cells, (cell = '') => cell),
  }));
}

/** Reads each sheet of a workbook that has a header. */
export async function readXlsx({ partAt }: Zip, reading: Reading): Promise<void> {
  const book = await partAt('xl/workbook.xml');
  const links = await partAt('xl/_rels/workbook.xml.rels');
  if (!book || !links) throw invalid('The workbook lacks its list of sheets, so it is damaged');

  const linked = (fits: (link: XmlElement['attributes']) => boolean | undefined) => {
    const target = links.children.find(({ attributes }) => fits(attributes))?.attributes.Target;
    return target ? partAt(posix.resolve('/xl', target).slice(1)) : undefined;
  };
  const strings = await linked(({ Type }) => Type?.endsWith('/sharedStrings'));
  const styles = await linked(({ Type }) => Type?.endsWith('/styles'));
  const workbook = {
    strings: strings ? elementsAt(strings, 'si').map(richText) : [],
    isDate: styles ? dateStylesOf(styles) : [],
    epoch: /^(1|true)$/.test(elementsAt(book, 'workbookPr')[0]?.attributes.date1904 ?? '')
      ? Date.UTC(1904, 0, 1)
      : Date.UTC(1899, 11, 30),
  };

  let [firstRow, hasHeader]: [Row | undefined, boolean] = [undefined, false];
  for (const { attributes } of elementsAt(book, 'sheets', 'sheet')) {
    const name = `Sheet "${attributes.name}"`;
    const sheet = await linked(({ Id }) => Id === attributes.id);
    if (!sheet) throw invalid(`${name} is missing from the workbook, which is damaged`);
    const rows = rowsOf(sheet, name, workbook, reading);
    firstRow ??= rows[0];
    if (attributes.state?.toLowerCase().endsWith('hidden')) reading.skip(name, 'It is hidden');
    else if (readRows(rows, reading)) hasHeader = true;
    else if (rows.length > 0) reading.skip(name, 'It has no header row with a title column');
  }
  if (!hasHeader) throw noHeader(firstRow);
}
