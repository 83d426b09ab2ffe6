import type { LineRange } from '#shared/domain/reading.ts';
import type { Coded, Corpus, Run } from './corpus.ts';
import type { Tokens } from './tokens.ts';

const lengthOf = ({ start, end }: Run<unknown>) => end - start;

/** Whether a run is too much alike to be chance. With other names it takes more, as shapes recur. */
function isTelling(run: Run<Coded>, total: number): boolean {
  const { kept, changed, repeats, origin } = run;
  const length = lengthOf(run);
  if (changed === 0 && length === total && length === origin.codes.length) return true;
  if (kept >= 4 * changed) return length >= 40 && kept + changed >= 6;
  return length >= 70 && repeats >= 6;
}

/** Between two edits a copy goes on in short pieces. They count where they continue a telling run. */
function withPieces<Origin>(telling: Run<Origin>[], pieces: Run<Origin>[]): Run<Origin>[] {
  const continues = (piece: Run<Origin>, run: Run<Origin>) =>
    Math.abs(piece.shift - run.shift) <= 60 && piece.start <= run.end + 60 && piece.end >= run.start - 60;
  const runs = [...telling];
  const left = new Set(pieces.slice(0, 2000));
  for (const run of runs)
    for (const piece of left) if (continues(piece, run) && left.delete(piece)) runs.push(piece);
  return runs;
}

/** The runs that count, by origin. The origin that explains most comes first. */
function runsByOrigin<Origin extends Coded>(corpus: Corpus<Origin>, codes: Int32Array) {
  const found = new Map<Origin, Map<string, Run<Origin>>>();
  for (const run of corpus.runsIn(codes)) {
    const runs = found.get(run.origin) ?? new Map<string, Run<Origin>>();
    found.set(run.origin, runs.set(`${run.shift} ${run.end}`, run));
  }
  const weight = (runs: Run<Origin>[]) => runs.reduce((sum, run) => sum + lengthOf(run) + run.kept, 0);
  return [...found.values()]
    .map((distinct) => {
      const runs = [...distinct.values()];
      const tells = (run: Run<Origin>) => isTelling(run, codes.length);
      return withPieces(
        runs.filter(tells),
        runs.filter((run) => !tells(run)),
      );
    })
    .filter((runs) => runs.length > 0)
    .sort((a, b) => weight(b) - weight(a));
}

export interface CopiedLine<Origin> {
  origin: Origin;
  /** Some name or string on it differs. */
  renamed: boolean;
}

/**
 * The lines of a file that are copies. A line is one only if every token on it is, so one changed operator
 * or number makes it new.
 */
export function copiedLines<Origin extends Coded>(corpus: Corpus<Origin>, { codes, lines }: Tokens) {
  const owners = new Array<Run<Origin> | undefined>(codes.length);
  const isChanged = (run: Run<Origin>, at: number) => codes[at] !== run.origin.codes[at + run.shift];
  for (const run of runsByOrigin(corpus, codes).flat())
    for (let at = run.start; at < run.end; at++) owners[at] ??= run;

  const copied = new Map<number, CopiedLine<Origin>>();
  const spoiled = new Set<number>();
  lines.forEach((line, at) => {
    const run = owners[at];
    if (!run) spoiled.add(line);
    else if (!copied.has(line) || isChanged(run, at))
      copied.set(line, { origin: copied.get(line)?.origin ?? run.origin, renamed: isChanged(run, at) });
  });
  for (const line of spoiled) copied.delete(line);
  return copied;
}

/** Groups a file's code lines into ranges by some key. A range runs on over comments and blanks. */
export function rangesBy<Key>(lines: Iterable<number>, keyAt: (line: number) => Key): Map<Key, LineRange[]> {
  const groups = new Map<Key, LineRange[]>();
  let last: { key: Key; range: LineRange } | undefined;
  for (const line of new Set(lines)) {
    const key = keyAt(line);
    if (last && last.key === key) last.range.end = line;
    else {
      last = { key, range: { start: line, end: line } };
      if (!groups.get(key)?.push(last.range)) groups.set(key, [last.range]);
    }
  }
  return groups;
}
