import type { Block, Column, Run } from '#functions/reports/document.ts';
import { textOf } from './blocks.ts';

/** About how many characters fit across a page in a table's type. */
const PAGE_WIDTH = 100;
/** A cell's padding, in characters. */
const PADDING = 4;
/** Longer words, such as hashes, may break. */
const LONGEST_WORD = 22;

const longest = (texts: string[]) => texts.reduce((most, { length }) => Math.max(most, length), 1);

/** The width that a column needs for its words to stay whole, and the width at which nothing wraps. */
function measure(cells: Run[][]) {
  const texts = cells.map(textOf);
  const least = Math.min(longest(texts.flatMap((text) => text.split(/\s/))), LONGEST_WORD) + PADDING;
  return { least, most: Math.min(longest(texts), PAGE_WIDTH) + PADDING };
}

const sum = (numbers: number[]) => numbers.reduce((total, number) => total + number, 0);

/**
 * Sizes the columns of a user's table by their content. One too wide for the page continues in
 * further tables, each of which repeats the first column.
 */
export function fitTable(heads: Omit<Column, 'weight'>[], rows: Run[][][]): Block[] {
  const [first, ...others] = heads.map((head, index) => ({
    head,
    index,
    ...measure([head.title, ...rows.map((row) => row[index] ?? [])]),
  }));
  if (!first) return [];

  const parts = [[first]];
  for (const next of others) {
    const part = parts.at(-1) ?? [];
    if (sum(part.map(({ least }) => least)) + next.least <= PAGE_WIDTH) part.push(next);
    else parts.push([first, next]);
  }

  return parts.map((part) => {
    const spare = PAGE_WIDTH - sum(part.map(({ least }) => least));
    const wanted = sum(part.map(({ least, most }) => most - least));
    const granted = wanted > spare ? spare / wanted : 1;
    return {
      kind: 'table',
      columns: part.map(({ head, least, most }) => ({ ...head, weight: least + (most - least) * granted })),
      rows: rows.map((row) => part.map(({ index }) => row[index] ?? [])),
    };
  });
}
