import { countLines } from '#functions/engines/sources/line-count.ts';
import type { Copy, CopyCount } from '#shared/domain/similarity/similarity.ts';
import { type CopiedLine, copiedLines, rangesBy } from './copies.ts';
import type { Coded, Corpus } from './corpus.ts';
import type { Tokens } from './tokens.ts';

/** A file of a library or a project. */
export type Original = Coded & { from: Pick<Copy, 'kind' | 'name' | 'version' | 'pid' | 'source' | 'path'> };

/** A file before any comparison: all of it is new. */
export function uncompared(file: string, language: string, text: string, { lines }: Tokens): CopyCount {
  const counts = countLines(text, language);
  const newRanges = rangesBy(lines, () => true).get(true) ?? [];
  return { file, language, ...counts, library: 0, earlier: 0, new: counts.code, newRanges, copies: [] };
}

/** Takes off a file's new lines those that the corpus holds. */
export function withoutCopies(count: CopyCount, tokens: Tokens, corpus: Corpus<Original>): CopyCount {
  const copied = copiedLines(corpus, tokens);
  if (copied.size === 0) return count;
  const wasNew = new Set<number>();
  const last = tokens.lines.at(-1) ?? 0;
  for (const { start, end } of count.newRanges)
    for (let line = start; line <= Math.min(end, last); line++) wasNew.add(line);

  const taken = new Map<Original, CopiedLine<Original>[]>();
  for (const [line, copy] of copied)
    if (wasNew.has(line) && !taken.get(copy.origin)?.push(copy)) taken.set(copy.origin, [copy]);
  const ranges = rangesBy(tokens.lines, (line) =>
    wasNew.has(line) ? (copied.get(line)?.origin ?? 'new') : 'counted',
  );
  const found = [...taken].map(
    ([origin, lines]): Copy => ({
      ...origin.from,
      lines: lines.length,
      renamed: lines.filter(({ renamed }) => renamed).length,
      ranges: ranges.get(origin) ?? [],
    }),
  );
  const copies = [...count.copies, ...found].sort((a, b) => b.lines - a.lines);
  const sum = (some: Copy[]) => some.reduce((total, { lines }) => total + lines, 0);
  const library = sum(copies.filter(({ kind }) => kind === 'library'));
  const earlier = sum(copies) - library;
  const newRanges = ranges.get('new') ?? [];
  return { ...count, library, earlier, new: newRanges.length && count.code - sum(copies), newRanges, copies };
}
