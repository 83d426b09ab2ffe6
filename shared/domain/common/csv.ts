export type CsvCell = string | number | null | undefined;

/** Without it, Excel reads the file in the machine's legacy code page. */
const BYTE_ORDER_MARK = '\uFEFF';

/** Spreadsheets run what starts like this, even inside quotes. East Asian Excel takes the wide forms too. */
const FORMULA_START = /^(?:[\t\r\n]|\s*[=+\-@＝＋－＠])/;

function encode(cell: CsvCell): string {
  if (typeof cell !== 'string') return String(cell ?? '');
  // Text is always quoted, because in many locales a semicolon or a tab also ends a cell.
  return `"${FORMULA_START.test(cell) ? "'" : ''}${cell.replaceAll('"', '""')}"`;
}

export function* csvPieces(rows: Iterable<readonly CsvCell[]>): Generator<string> {
  yield BYTE_ORDER_MARK;
  for (const row of rows) yield `${row.map(encode).join(',')}\r\n`;
}

/** An RFC 4180 file for spreadsheets. Text that would run as a formula gets a leading apostrophe. */
export const toCsv = (rows: readonly (readonly CsvCell[])[]) => [...csvPieces(rows)].join('');

/** A cell's text without the apostrophe that `toCsv` gave it. */
export const unguarded = (cell: string) =>
  cell.startsWith("'") && FORMULA_START.test(cell.slice(1)) ? cell.slice(1) : cell;
