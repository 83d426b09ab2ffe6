import { CsvError, type Options, parse } from 'csv-parse/sync';
import type { Reading } from '#functions/engines/formats/import/reading.ts';
import { unguarded } from '#shared/domain/common/csv.ts';
import { formatBytes, limits } from '#shared/domain/common/limits.ts';
import { invalid } from '#shared/domain/common/refusal.ts';
import { HEADER_WITHIN, headerScore, noHeader, type Row, readRows } from './rows.ts';

const DELIMITERS = [',', ';', '\t', '|'];
const SNIFFED_CHARACTERS = 100_000;

const lenient: Options = {
  record_delimiter: ['\r\n', '\n', '\r'],
  relax_column_count: true,
  relax_quotes: true,
  ltrim: true,
  max_record_size: limits.recordBytes,
};

/** How good a header each delimiter makes. */
function scoresOf(text: string): number[] {
  const lines = text.slice(0, SNIFFED_CHARACTERS).split(/[\r\n]+/, 2 * HEADER_WITHIN);
  return DELIMITERS.map((delimiter) => Math.max(...lines.map((line) => headerScore(line.split(delimiter)))));
}

export const hasHeader = (text: string) => scoresOf(text).some((score) => score > 1);

/** Counting delimiters instead would be misled by prose. */
function delimiterOf(text: string): string {
  const scores = scoresOf(text);
  const delimiter = DELIMITERS[scores.indexOf(Math.max(1, ...scores))];
  if (!delimiter) throw noHeader({ place: 'Its first line', cells: text.trimStart().split(/[\r\n]/, 1) });
  return delimiter;
}

function rowsOf(text: string, delimiter: string): Row[] {
  const rows: Row[] = [];
  let count = 0;
  const keep = (cells: string[]) => {
    count++;
    if (cells.some(Boolean)) rows.push({ place: `Row ${count}`, cells: cells.map(unguarded) });
    if (rows.length > 2 * limits.findingsPerProject)
      throw invalid(`Row ${count}: a project holds at most ${limits.findingsPerProject} findings`);
    return null;
  };
  try {
    parse(text, { ...lenient, delimiter, on_record: keep });
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    const causes: Record<string, string> = {
      CSV_QUOTE_NOT_CLOSED: 'a quotation mark opens a cell, and none closes it',
      CSV_MAX_RECORD_SIZE: `it is longer than the limit of ${formatBytes(limits.recordBytes)}. Is a quotation mark missing?`,
    };
    throw invalid(`Row ${count + 1}: ${causes[error.code] ?? error.message}`);
  }
  return rows;
}

/** A cell whose quotation mark is never closed runs on to the next one, and takes the rows between with it. */
const swallowsRows = (cell: string, delimiter: string) =>
  cell.startsWith('"') &&
  cell.split('"').length % 2 === 0 &&
  /[\r\n]/.test(cell) &&
  cell.includes(`${delimiter}"`);

/** Comma-, semicolon-, tab- or bar-separated text. Rows are numbered as a spreadsheet shows them. */
export function readCsv(file: string, reading: Reading): void {
  // Excel takes a first line such as "sep=;" as an instruction, and doesn't show it.
  const [hint = '', declared] = /^"?sep=(.)"?\r*\n/i.exec(file) ?? [];
  const text = file.slice(hint.length);
  const delimiter = declared ?? delimiterOf(text);
  const rows = rowsOf(text, delimiter);
  const width = rows
    .slice(0, HEADER_WITHIN)
    .reduce((most, { cells }) => (headerScore(cells) ? Math.max(most, cells.length) : most), 0);
  if (width === 0) throw noHeader(rows[0]);

  for (const { place, cells } of rows)
    if (cells.some((cell) => swallowsRows(cell, delimiter)))
      reading.warn(
        place,
        'A quotation mark is not closed, so the rows below it were read as part of its cell',
      );

  const start = rows.findIndex(({ cells }) => headerScore(cells) > 0);
  const aligned = rows.filter(({ place, cells }, at) => {
    if (at <= start || !cells.slice(width).some((cell) => cell.trim())) return true;
    reading.fault(
      place,
      `It has ${cells.length} cells and the header ${width}. Put quotation marks around text that contains "${delimiter}"`,
    );
    return false;
  });
  if (!readRows(aligned, reading)) throw noHeader(rows[0]);
}
