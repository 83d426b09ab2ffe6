import { diffArrays } from 'diff';
import type { Word } from '#functions/engines/similarity/tokens.ts';
import type { CodeDiff, DiffLine, DiffRow } from '#shared/domain/rounds/code-diff.ts';
import type { LineRange } from '#shared/domain/sources/reading.ts';
import { type Code, spellingOf } from './code.ts';

const CONTEXT_ROWS = 3;
const MAX_ROWS = 1500;
const MAX_LINE_LENGTH = 400;
/** The search is quadratic in the edits. Past this many, the two sides count as wholly different. */
const MAX_EDITS = 2000;

/** The positions at which two lists agree, in order. */
export function commonTo(before: string[], after: string[]): [number, number][] {
  const pairs: [number, number][] = [];
  let [left, right] = [0, 0];
  for (const { added, removed, count } of diffArrays(before, after, { maxEditLength: MAX_EDITS }) ?? []) {
    if (!added && !removed) for (let at = 0; at < count; at++) pairs.push([left + at, right + at]);
    if (!added) left += count;
    if (!removed) right += count;
  }
  return pairs;
}

export const textsOf = (words: readonly Word[]) => words.map(({ text }) => text);

/** Whole statements are matched first, so that stray punctuation doesn't tie unrelated lines together. */
function commonWords(before: Word[][], after: Word[][]): [Word, Word][] {
  const pairs: [Word, Word][] = [];
  function match(left: Word[], right: Word[]) {
    for (const [i, j] of commonTo(textsOf(left), textsOf(right)))
      if (left[i] && right[j]) pairs.push([left[i], right[j]]);
  }
  let [left, right] = [0, 0];
  const same = commonTo(before.map(spellingOf), after.map(spellingOf));
  for (const [i, j] of [...same, [before.length, after.length] as const]) {
    match(before.slice(left, i).flat(), after.slice(right, j).flat());
    match(before[i] ?? [], after[j] ?? []);
    [left, right] = [i + 1, j + 1];
  }
  return pairs;
}

/** Some lines of a file, and the statements among them that are compared. */
export interface Excerpt extends LineRange {
  code: Pick<Code, 'path' | 'lines'>;
  statements: Word[][];
  flagged?: LineRange;
}

type Kept = Pick<Set<Word>, 'has'>;

function linesOf(excerpt: Excerpt | undefined, kept: Kept): DiffLine[] {
  if (!excerpt) return [];
  const { code, statements, start, end, flagged } = excerpt;
  const changed = new Set(statements.flat().map((word) => (kept.has(word) ? 0 : word.line)));
  return code.lines.slice(start - 1, end).map((text, index) => {
    const number = start + index;
    return {
      number,
      text: text.length > MAX_LINE_LENGTH ? `${text.slice(0, MAX_LINE_LENGTH)}…` : text,
      ...(changed.has(number) && { changed: true }),
      ...(flagged && flagged.start <= number && number <= flagged.end && { flagged: true }),
    };
  });
}

/** Every line of two excerpts, with those that share code on one row. `known` overrules which words were kept. */
export function rowsOf(before?: Excerpt, after?: Excerpt, known?: Kept): DiffRow[] {
  const pairs = commonWords(before?.statements ?? [], after?.statements ?? []);
  const kept = known ?? new Set(pairs.flat());
  const [left, right] = [linesOf(before, kept), linesOf(after, kept)];
  const rows: DiffRow[] = [];
  let [i, j] = [0, 0];
  function fillTo(leftEnd: number, rightEnd: number) {
    while (i < leftEnd || j < rightEnd)
      rows.push({
        before: i < leftEnd ? left[i++] : undefined,
        after: j < rightEnd ? right[j++] : undefined,
      });
  }
  for (const [old, now] of pairs) {
    const [leftAt, rightAt] = [old.line - (before?.start ?? 1), now.line - (after?.start ?? 1)];
    if (leftAt < i || rightAt < j || leftAt >= left.length || rightAt >= right.length) continue;
    fillTo(leftAt, rightAt);
    fillTo(leftAt + 1, rightAt + 1);
  }
  fillTo(left.length, right.length);
  return rows;
}

export const isChanged = ({ before, after }: DiffRow) => Boolean(before?.changed || after?.changed);

/** The rows that matter, with a few around each. */
export function diffOf(rows: DiffRow[], matters = isChanged, maxRows = MAX_ROWS): CodeDiff {
  const marks = rows.map(matters);
  const hunks: DiffRow[][] = [];
  let [shown, last] = [0, -2];
  rows.forEach((row, at) => {
    if (!marks.slice(Math.max(at - CONTEXT_ROWS, 0), at + CONTEXT_ROWS + 1).includes(true)) return;
    if (++shown > maxRows) return;
    if (at > last + 1) hunks.push([]);
    hunks.at(-1)?.push(row);
    last = at;
  });
  const count = (side: keyof DiffRow) => rows.filter((row, at) => marks[at] && row[side]?.changed).length;
  const omitted = shown > maxRows ? shown - maxRows : undefined;
  return { hunks, added: count('after'), removed: count('before'), omitted };
}

export const whole = (code: Code): Excerpt => ({
  code,
  statements: code.statements,
  start: 1,
  end: code.lines.length,
});
