import { textOf } from '#shared/domain/reports/document/blocks.ts';
import type { Block, Column, Run } from '#shared/domain/reports/document/model.ts';

/** About how many characters fit across a page in a table's type. */
const PAGE_WIDTH = 100;
/** A cell's padding, in characters. */
const PADDING = 4;
/** Longer words may break: hashes in cells, and identifiers in titles. */
const LONGEST_WORD = { cell: 22, title: 10 };

const longest = (texts: string[]) => texts.reduce((most, { length }) => Math.max(most, length), 1);
const longestWord = (texts: string[]) => longest(texts.flatMap((text) => text.split(/\s/)));

/** The least width in which a column reads well, and the width at which no cell wraps. */
function measure(title: string, cells: string[]) {
  const least = Math.max(
    Math.min(longestWord(cells), LONGEST_WORD.cell),
    Math.min(longestWord([title]), LONGEST_WORD.title),
  );
  return {
    least: least + PADDING,
    most: Math.min(longest([...title.split(' '), ...cells]), PAGE_WIDTH) + PADDING,
  };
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
    ...measure(
      textOf(head.title),
      rows.map((row) => textOf(row[index] ?? [])),
    ),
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
