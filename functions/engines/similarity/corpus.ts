import { gramsOf, winnow } from './grams.ts';
import { keyOf } from './hash.ts';
import { classOf, FIXED, NAME } from './tokens.ts';

/** Any shared run of GRAM + WINDOW - 1 tokens, about two lines, is found. */
const GRAM = 12;
const WINDOW = 6;

/** Boilerplate stands in thousands of places. A real copy is also reached from its rarer neighbours. */
const MAX_PLACES = 24;

/** Tokens of a file that stand in the same order in `origin`, but for consistent renaming. */
export interface Run<Origin> {
  origin: Origin;
  start: number;
  /** Past the last token. */
  end: number;
  /** Add this to a position to get the origin's. */
  shift: number;
  /** How many of its names and strings are the origin's, and how many are not. */
  kept: number;
  changed: number;
  /** How often a name recurs in it. Lists of declarations have one shape, but repeat no name. */
  repeats: number;
}

export interface Coded {
  codes: Int32Array;
}

/** The longest run through `at` and `there`, which reaches back no further than `floor`. */
export function runThrough<Origin extends Coded>(
  codes: Int32Array,
  at: number,
  floor: number,
  origin: Origin,
  there: number,
): Run<Origin> {
  const run = { origin, start: at, end: at, shift: there - at, kept: 0, changed: 0, repeats: 0 };
  const renamed = new Map<number, number>();
  const taken = new Set<number>();

  function takes(position: number): boolean {
    const [ours, theirs] = [codes[position], origin.codes[position + run.shift]];
    if (ours === undefined || theirs === undefined || classOf(ours) !== classOf(theirs)) return false;
    if (classOf(ours) === FIXED) return ours === theirs;
    if (classOf(ours) === NAME) {
      const known = renamed.get(ours);
      if (known === undefined ? taken.has(theirs) : known !== theirs) return false;
      if (known === undefined) {
        renamed.set(ours, theirs);
        taken.add(theirs);
      } else run.repeats++;
    }
    if (ours === theirs) run.kept++;
    else run.changed++;
    return true;
  }

  while (takes(run.end)) run.end++;
  while (run.start > floor && takes(run.start - 1)) run.start--;
  return run;
}

/** Files that others may have copied from, found by their winnowed fingerprints. */
export class Corpus<Origin extends Coded> {
  private readonly origins: Origin[] = [];
  /** For each fingerprint, pairs of an origin's number and a position in it. */
  private readonly places = new Map<number, number[]>();
  private readonly wholes = new Map<string, Origin>();

  /** Of two equal files, the one added first is the origin. */
  add(origin: Origin): void {
    const whole = keyOf(origin.codes);
    if (this.wholes.has(whole)) return;
    this.wholes.set(whole, origin);
    const number = this.origins.push(origin) - 1;
    const grams = gramsOf(origin.codes, GRAM);
    for (const at of winnow(grams, WINDOW)) {
      // Thirty bits are a small integer to V8, which makes the map twice as fast.
      const print = ((grams[at] ?? 0) << 2) >> 2;
      const places = this.places.get(print);
      if (!places) this.places.set(print, [number, at]);
      else if (places.length < 2 * MAX_PLACES) places.push(number, at);
    }
  }

  /** The runs that a file shares with the corpus. They may overlap, and may be too short to mean anything. */
  runsIn(codes: Int32Array): Run<Origin>[] {
    const same = this.wholes.get(keyOf(codes));
    if (same) return [runThrough(codes, 0, 0, same, 0)];
    const runs: Run<Origin>[] = [];
    const grams = gramsOf(codes, GRAM);
    for (let at = 0, floor = 0; at < grams.length; ) {
      const places = this.places.get(((grams[at] ?? 0) << 2) >> 2) ?? [];
      let reached = at;
      for (let index = 0; index < places.length; index += 2) {
        const origin = this.origins[places[index] ?? 0];
        const run = origin && runThrough(codes, at, floor, origin, places[index + 1] ?? 0);
        if (!run || run.end - at < GRAM) continue;
        runs.push(run);
        reached = Math.max(reached, run.end);
      }
      // Inside a long run there is nothing more to find, and skipping it keeps repetitive files linear.
      at = Math.max(at + 1, reached - 2 * GRAM);
      floor = Math.max(at - 400, 0);
    }
    return runs;
  }
}

const MAX_MARKS = 64;

/**
 * A thin sample of a file's fingerprints, about one for each dozen lines and at least one, with the keys of
 * its functions. The index holds these, to say which files are worth comparing.
 */
export function marksOf(codes: Int32Array, functions: readonly { key: string }[] = []): string[] {
  const grams = gramsOf(codes, 2 * GRAM);
  const chosen = new Set(winnow(grams, 160).map((at) => grams[at] ?? 0));
  const least = [...chosen].sort((a, b) => a - b).slice(0, MAX_MARKS);
  const marks = least.length > 0 ? least.map((gram) => keyOf([gram])) : [keyOf(codes)];
  return [...marks, ...functions.map(({ key }) => key)];
}
