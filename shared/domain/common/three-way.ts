import { diffArrays } from 'diff';

/*
 * Merges of two people's edits to one sequence. They compare keys, and take nothing from the base but its keys.
 * So a record can merge against a past value of which it kept only digests.
 */

/** A diff takes time by the square of this. Sides that differ by more are a clash. */
const MAX_EDITS = 1000;

export interface Keyed<T> {
  key: string;
  value: T;
}

/** `added` takes the place of the base's parts from `from` up to `to`. */
interface Hunk<T> {
  from: number;
  to: number;
  added: Keyed<T>[];
}

const keysIn = (parts: readonly Keyed<unknown>[]) => parts.map(({ key }) => key);

function hunksOf<T>(base: string[], side: Keyed<T>[]): Hunk<T>[] | undefined {
  const changes = diffArrays(base, keysIn(side), { maxEditLength: MAX_EDITS });
  if (!changes) return undefined;
  const hunks: Hunk<T>[] = [];
  let [inBase, inSide] = [0, 0];
  for (const { added, removed, count } of changes) {
    if (added || removed) {
      if (hunks.at(-1)?.to !== inBase) hunks.push({ from: inBase, to: inBase, added: [] });
      const hunk = hunks.at(-1) as Hunk<T>;
      if (removed) hunk.to += count;
      else hunk.added.push(...side.slice(inSide, inSide + count));
    }
    if (!added) inBase += count;
    if (!removed) inSide += count;
  }
  return hunks;
}

/** As many lines out as in are so many edits of one line each. */
const lineByLine = <T>(hunk: Hunk<T>): Hunk<T>[] =>
  hunk.added.length === hunk.to - hunk.from
    ? hunk.added.map((line, index) => ({ from: hunk.from + index, to: hunk.from + index + 1, added: [line] }))
    : [hunk];

const spelt = ({ added }: Hunk<unknown>) => keysIn(added).reduce((all, key) => `${all}${key}\n`, '\n');

/** Whether `outer` makes the change `inner` too, as it does when a merged save is sent again. */
const includes = (outer: Hunk<unknown>, inner: Hunk<unknown>) =>
  outer.from <= inner.from &&
  inner.to <= outer.to &&
  (inner.added.length > 0 ? spelt(outer).includes(spelt(inner)) : outer.added.length === 0);

/** A stretch of a merged text: lines that are settled, or what each side has in place of the same lines. */
export type Stretch = string[] | { yours: string[]; theirs: string[] };

const valuesIn = <T>(parts: readonly Keyed<T>[]) => parts.map(({ value }) => value);

/** What one side has for the base's lines from `from` up to `to`, given its hunks there. */
function patch(known: Map<string, string>, base: string[], hunks: Hunk<string>[], from: number, to: number) {
  const kept = (start: number, end: number) => base.slice(start, end).map((key) => known.get(key) ?? '');
  const changed = hunks.flatMap((hunk, index) => [
    ...kept(hunks[index - 1]?.to ?? from, hunk.from),
    ...valuesIn(hunk.added),
  ]);
  return [...changed, ...kept(hunks.at(-1)?.to ?? from, to)];
}

/**
 * Whether each line with words in it is there as often as both sides' edits make it. Among blank lines and braces a
 * diff can line up in several ways, some of which would double a line or bring a removed one back.
 */
function addsUp(...texts: [merged: string[], base: string[], yours: string[], theirs: string[]]): boolean {
  const counts = new Map<string, number[]>();
  for (const [index, lines] of texts.entries()) {
    for (const line of lines.filter((each) => /[\p{L}\p{N}]/u.test(each))) {
      const count = counts.get(line) ?? [];
      count[index] = (count[index] ?? 0) + 1;
      counts.set(line, count);
    }
  }
  return [...counts.values()].every(
    ([merged = 0, base = 0, yours = 0, theirs = 0]) =>
      merged === (yours === theirs ? yours : yours + theirs - base),
  );
}

/** Edits to different lines both apply, also to lines that touch. Lines added at one place all stay, theirs first. */
export function mergeLines(base: string[], yours: Keyed<string>[], theirs: Keyed<string>[]): Stretch[] {
  const whole = [{ yours: valuesIn(yours), theirs: valuesIn(theirs) }];
  const [allYours, allTheirs] = [yours, theirs].map((side) => hunksOf(base, side)?.flatMap(lineByLine));
  if (!allYours || !allTheirs) return whole;
  const own = allYours.filter((hunk) => !allTheirs.some((other) => includes(other, hunk)));

  const known = new Map([...yours, ...theirs].map(({ key, value }) => [key, value]));
  // Two first drafts are not edits of one text, though a blank line in either would pass for the empty base.
  if (base.length === 1 && known.get(base[0] ?? '') === '') return whole;
  const hunks = [...allTheirs, ...own].sort((a, b) => a.from - b.from || a.to - b.to);
  const stretches: Stretch[] = [];
  let at = 0;
  for (let first = hunks.shift(); first; first = hunks.shift()) {
    const group = [first];
    let { to } = first;
    while (hunks[0] && hunks[0].from < to) {
      to = Math.max(to, hunks[0].to);
      group.push(...hunks.splice(0, 1));
    }
    const { from } = first;
    const side = (all: Hunk<string>[]) =>
      patch(
        known,
        base,
        all.filter((hunk) => group.includes(hunk)),
        from,
        to,
      );
    stretches.push(
      patch(known, base, [], at, from),
      group.length === 1 ? valuesIn(first.added) : { yours: side(own), theirs: side(allTheirs) },
    );
    at = to;
  }
  stretches.push(patch(known, base, [], at, base.length));
  const lines = stretches.every((stretch) => Array.isArray(stretch)) && stretches.flat();
  const before = base.map((key) => known.get(key) ?? '');
  return lines && !addsUp(lines, before, valuesIn(yours), valuesIn(theirs)) ? whole : stretches;
}

/** The merged text, unless there is a clash. */
export const settled = (stretches: Stretch[]) =>
  stretches.every((stretch) => Array.isArray(stretch)) ? stretches.flat().join('\n') : undefined;

function stretchesOf(base: string, yours: string, theirs: string) {
  const lines = (text: string) => text.split('\n').map((value) => ({ key: value, value }));
  return mergeLines(base.split('\n'), lines(yours), lines(theirs));
}

/** Both sides' edits to `base`, or undefined if they changed the same line. */
export function mergeText(base: string, yours: string, theirs: string): string | undefined {
  if (yours === base || yours === theirs) return theirs;
  return theirs === base ? yours : settled(stretchesOf(base, yours, theirs));
}

/** As `mergeText`, but where they clash it has their lines and then yours, so that nothing is lost. */
export const keepBoth = (base: string, yours: string, theirs: string): string =>
  mergeText(base, yours, theirs) ??
  stretchesOf(base, yours, theirs)
    .flatMap((stretch) => (Array.isArray(stretch) ? stretch : [...stretch.theirs, ...stretch.yours]))
    .join('\n');

/** Tells repeats of one item apart. */
function numbered(keys: string[]): string[] {
  const counts = new Map<string, number>();
  return keys.map((key) => `${counts.set(key, (counts.get(key) ?? 0) + 1).get(key)} ${key}`);
}

/** Their list, less the items that you removed, and with those that you added or moved where you put them. */
export function mergeItems<T>(baseKeys: string[], yours: Keyed<T>[], theirs: Keyed<T>[]): T[] {
  const byKey = (side: Keyed<T>[]) =>
    new Map(numbered(keysIn(side)).map((key, index) => [key, side[index]?.value as T]));
  const [base, mine, other] = [numbered(baseKeys), byKey(yours), byKey(theirs)];
  const old = new Map(base.map((key, index) => [key, index]));
  const yourKeys = [...mine.keys()];
  const shifts = diffArrays(
    base.filter((key) => mine.has(key)),
    yourKeys.filter((key) => old.has(key)),
    { maxEditLength: MAX_EDITS },
  );
  const moved = new Set(shifts?.flatMap(({ added, value }) => (added ? value : [])) ?? yourKeys);
  const isPlaced = (key: string) => (old.has(key) ? moved.has(key) && other.has(key) : !other.has(key));

  const stays = (key: string) => mine.has(key) && other.has(key) && !isPlaced(key);

  /** The items that one side put between those that stay, under the one that they follow. '' is the start. */
  function gapsOf(keys: string[], isPut: (key: string) => boolean) {
    const gaps = new Map<string, { key: string; after: number }[]>();
    let [anchor, after] = ['', -1];
    for (const key of keys) {
      if (isPut(key)) (gaps.get(anchor) ?? gaps.set(anchor, []).get(anchor))?.push({ key, after });
      else after = old.get(key) ?? after;
      if (stays(key)) anchor = key;
    }
    return gaps;
  }
  const theirKeys = [...other.keys()];
  const sides = [gapsOf(theirKeys, (key) => !old.has(key) && !mine.has(key)), gapsOf(yourKeys, isPlaced)];
  // Within a gap they go by where they were in the base, so that an edited item keeps its place.
  const behind = (anchor: string) =>
    sides.flatMap((gaps) => gaps.get(anchor) ?? []).sort((a, b) => a.after - b.after);
  return [...behind(''), ...theirKeys.filter(stays).flatMap((key) => [{ key }, ...behind(key)])].map(
    ({ key }) => (mine.has(key) ? mine.get(key) : other.get(key)) as T,
  );
}
