import type { Reading } from '#functions/engines/formats/import/reading.ts';
import { headline } from '#functions/engines/formats/import/scanners/common.ts';
import { fromCell } from '#functions/engines/formats/plain-text.ts';
import { truncate } from '#shared/domain/common/format.ts';
import { invalid } from '#shared/domain/common/refusal.ts';
import { textFields } from '#shared/domain/findings/texts.ts';
import { type Column, columnsIn } from './columns.ts';
import { entryOf } from './entry.ts';
import { isTenable, readTenable } from './tenable.ts';

export interface Row {
  place: string;
  cells: string[];
}

/** How far down a header may be, below titles and summaries. */
export const HEADER_WITHIN = 100;

const TOTAL = /^((grand |sub)?totals?|sum)\b[\s:\d]*((findings|issues)[\s:\d]*)?$/i;

/** How much like a header some cells are. 0 for not at all. */
export function headerScore(cells: readonly string[]): number {
  const columns = columnsIn(cells);
  return columns.has('title') || (columns.has('description') && columns.has('severity')) ? columns.size : 0;
}

/** Whether a row below the header heads another table, whose columns may be in another order. */
const isAnotherHeader = (cells: string[]) =>
  headerScore(cells) > Math.max(2, cells.filter(Boolean).length / 2);

/** The line under a Markdown table's header. */
const isRule = (cells: string[]) => cells.every((cell) => /^(:?-+:?)?$/.test(cell));

export function noHeader(first: Row | undefined): Error {
  const found = first ? ` ${first.place} has "${truncate(first.cells.filter(Boolean).join(', '), 80)}".` : '';
  return invalid(`Found no header row with a column named Title, Finding, Issue or Name.${found}`);
}

const summaryOf = ({ cells }: Row) => truncate(cells.filter(Boolean).join(', '), 80);

/** A cell that stands for "nothing here". */
const isBlank = (cell: string) => /^(|[-–—]|n\/?a|null)$/i.test(cell);

/** Adds a finding for each row below the header. False if the table has no header. */
export function readRows(table: Row[], reading: Reading): boolean {
  const rows = table
    .map(({ place, cells }) => ({
      place,
      cells: cells.map((cell) => cell.replace(/\r\n?/g, '\n').replaceAll('\0', '').trim()),
    }))
    .filter(({ cells }) => !isRule(cells));
  const scores = rows.slice(0, HEADER_WITHIN).map(({ cells }) => headerScore(cells));
  const at = scores.indexOf(Math.max(1, ...scores));
  const top = rows[at];
  if (!top) return false;

  let header = top;
  let columns = columnsIn(header.cells);
  const body = rows.slice(at + 1);
  const nameOf = (index: number) => header.cells[index] || `Column ${index + 1}`;
  const others = new Set<string>();
  for (const row of rows.slice(0, at)) reading.skip(row.place, `Above the header: "${summaryOf(row)}"`);
  if (isTenable(top.cells)) {
    readTenable(top, body, reading);
    return true;
  }

  for (const row of body) {
    const { place, cells } = row;
    // A row of Assay's own export means exactly what it says.
    const isExported = Boolean(cells[columns.get('fingerprint') ?? -1]);
    const cell = (column: Column) => {
      const value = cells[columns.get(column) ?? -1] ?? '';
      return isBlank(value) && !isExported ? '' : value;
    };
    const [first = ''] = cells.filter(Boolean);
    if (cells.every((value, index) => value === (header.cells[index] ?? '')))
      reading.skip(place, 'The header again');
    else if (isAnotherHeader(cells)) {
      header = row;
      columns = columnsIn(cells);
      reading.skip(place, 'The header of another table');
    } else if (!isExported && TOTAL.test(first) && !cell('description'))
      reading.skip(place, `A total: "${summaryOf(row)}"`);
    else if (!cell('title') && !cell('description'))
      reading.fault(place, `It has no title: "${summaryOf(row)}"`);
    else {
      const known = new Set(columns.values());
      const extras = cells.flatMap((value, index) => {
        if (!value || known.has(index)) return [];
        others.add(nameOf(index));
        return fromCell(`${nameOf(index)}: ${value}`);
      });
      if (!cell('title') && columns.has('title'))
        reading.warn(place, 'It has no title, so its description gives one');
      if (!cell('severity') && columns.has('severity') && !isExported)
        reading.warn(place, 'It has no severity');
      const markdown = (column: Column) =>
        !isExported && textFields.some((field) => field === column) ? fromCell(cell(column)) : cell(column);
      const entry = entryOf(
        (column) => (column === 'title' ? cell('title') || headline(cell('description')) : markdown(column)),
        place,
        extras,
        reading,
      );
      reading.add({ ...entry, words: cell('description') });
    }
  }
  if (others.size > 0)
    reading.warn(
      top.place,
      `These columns match no field, and are kept in the findings' notes: ${[...others].join(', ')}`,
    );
  return true;
}
