import type { LineRange } from '#shared/domain/sources/reading.ts';
import { type Coded, type Corpus, type Run, runThrough } from './corpus.ts';
import { classOf, NAME, type Tokens } from './tokens.ts';

const lengthOf = ({ start, end }: Run<unknown>) => end - start;

/** Whether a run is too much alike to be chance. With other names it takes more, as shapes recur. */
function isTelling(run: Run<Coded>, total: number): boolean {
  const { kept, changed, repeats, origin } = run;
  const length = lengthOf(run);
  if (changed === 0 && length === total && length === origin.codes.length) return true;
  if (kept >= 4 * changed) return length >= (kept >= 6 ? 40 : 150);
  return length >= 50 && repeats >= 6;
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

/** What lies past one changed token at either end of a run, however short: often the file's last braces. */
function beyond<Origin extends Coded>(codes: Int32Array, { origin, start, end, shift }: Run<Origin>) {
  return [end + 1, start - 2]
    .map((at) => runThrough(codes, at, Math.max(at - 30, 0), origin, at + shift))
    .filter((run) => lengthOf(run) >= 2);
}

/** The runs that count, by origin. The origin that explains most comes first. */
function runsByOrigin<Origin extends Coded>(corpus: Corpus<Origin>, codes: Int32Array) {
  const found = new Map<Origin, Map<string, Run<Origin>>>();
  for (const run of corpus.runsIn(codes)) {
    const runs = found.get(run.origin) ?? new Map<string, Run<Origin>>();
    // A run is found again from near its end, but reaches less far back from there.
    const id = `${run.shift} ${run.end}`;
    if (!runs.has(id)) found.set(run.origin, runs.set(id, run));
  }
  const weight = (runs: Run<Origin>[]) => runs.reduce((sum, run) => sum + lengthOf(run) + run.kept, 0);
  return [...found.values()]
    .map((distinct) => {
      const runs = [...distinct.values()];
      const tells = (run: Run<Origin>) => isTelling(run, codes.length);
      const kept = withPieces(
        runs.filter(tells),
        runs.filter((run) => !tells(run)),
      );
      return [...kept, ...kept.flatMap((run) => beyond(codes, run))];
    })
    .filter((runs) => runs.length > 0)
    .sort((a, b) => weight(b) - weight(a));
}

/**
 * Where one variable stands in place of another, a run may begin or end there and take it for a renaming. But
 * it happens just once, while elsewhere the name stands for something else.
 */
function swapsAmong(codes: Int32Array, owners: (Run<Coded> | undefined)[]): number[] {
  const meanings = new Map<Coded, Map<number, Map<number, number[]>>>();
  owners.forEach((run, at) => {
    const ours = codes[at] ?? 0;
    if (!run || classOf(ours) !== NAME) return;
    const theirs = run.origin.codes[at + run.shift] ?? 0;
    const names = meanings.get(run.origin) ?? new Map<number, Map<number, number[]>>();
    const places = names.get(ours) ?? new Map<number, number[]>();
    if (!places.get(theirs)?.push(at)) places.set(theirs, [at]);
    meanings.set(run.origin, names.set(ours, places));
  });
  return [...meanings.values()].flatMap((names) =>
    [...names].flatMap(([ours, places]) =>
      [...places].flatMap(([theirs, at]) =>
        places.size > 1 && at.length === 1 && theirs !== ours ? at : [],
      ),
    ),
  );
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
  for (const at of swapsAmong(codes, owners)) owners[at] = undefined;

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
