import { z } from 'zod';

/** A first and a last line, counted from 1. */
export const LineRange = z
  .object({ start: z.int().min(1), end: z.int().min(1) })
  .refine(({ start, end }) => start <= end, 'Ends before it starts');
export type LineRange = z.infer<typeof LineRange>;

/** What one person has read of one file. */
export const ReadMark = z.object({
  /** As in a location's `file`. */
  id: z.string(),
  email: z.string(),
  /** In order, and neither overlapping nor touching. */
  ranges: z.array(LineRange),
  /** Every line is read. */
  whole: z.boolean(),
});
export type ReadMark = z.infer<typeof ReadMark>;

const Progress = z.object({ files: z.int(), lines: z.int() });

/** How much of the scope has been read. Lines are all of a file's lines, comments and blanks too. */
export const Coverage = z.object({
  total: Progress,
  /** Read by at least one person. */
  team: Progress,
  /** Each auditor, and anyone else who has read some of it. */
  readers: z.array(Progress.extend({ email: z.string() })),
});
export type Coverage = z.infer<typeof Coverage>;

export function mergeRanges(ranges: readonly LineRange[]): LineRange[] {
  const merged: LineRange[] = [];
  for (const { start, end } of ranges.toSorted((a, b) => a.start - b.start)) {
    const last = merged.at(-1);
    if (last && start <= last.end + 1) last.end = Math.max(last.end, end);
    else merged.push({ start, end });
  }
  return merged;
}

/** `ranges` once `lines` are marked as read, or as unread. */
export function markLines(ranges: readonly LineRange[], lines: LineRange, read: boolean): LineRange[] {
  if (read) return mergeRanges([...ranges, lines]);
  return ranges
    .flatMap(({ start, end }) => [
      { start, end: Math.min(end, lines.start - 1) },
      { start: Math.max(start, lines.end + 1), end },
    ])
    .filter(({ start, end }) => start <= end);
}

export const linesIn = (ranges: readonly LineRange[]) =>
  ranges.reduce((sum, { start, end }) => sum + end - start + 1, 0);

/** `lengths` has the lines of each file in scope, by its id. An empty file has nothing to read. */
export function coverageOf(lengths: Map<string, number>, marks: ReadMark[], auditors: string[]): Coverage {
  const inScope = marks.filter(({ id }) => lengths.has(id));
  function progressOf(some: Pick<ReadMark, 'id' | 'ranges'>[]) {
    const read = new Map<string, LineRange[]>();
    for (const { id, ranges } of some) read.set(id, mergeRanges([...(read.get(id) ?? []), ...ranges]));
    return {
      files: [...read].filter(([id, ranges]) => linesIn(ranges) === lengths.get(id)).length,
      lines: linesIn([...read.values()].flat()),
    };
  }
  const everything = [...lengths].flatMap(([id, end]) =>
    end > 0 ? { id, ranges: [{ start: 1, end }] } : [],
  );
  const readers = [...new Set([...auditors, ...inScope.map(({ email }) => email)])];
  return {
    total: progressOf(everything),
    team: progressOf(inScope),
    readers: readers.map((email) => ({
      email,
      ...progressOf(inScope.filter((mark) => mark.email === email)),
    })),
  };
}

export const formatLines = ({ start, end }: LineRange) =>
  start === end ? `Line ${start}` : `Lines ${start}–${end}`;
