import { groupBy } from '#shared/domain/common/figures.ts';
import type { CodeDiff, DiffLine, DiffRow } from '#shared/domain/rounds/code-diff.ts';
import type { Comparison } from './comparison.ts';
import { diffOf, type Excerpt, isChanged, rowsOf, whole } from './diff.ts';
import { type Place, statementsOn } from './follow.ts';
import type { File, Member } from './structure.ts';

const MAX_ROWS = 300;

/** The named members that some lines lie in. */
const membersOn = (file: File, place: Place) =>
  [...new Set(statementsOn(file, place).map(({ member }) => member))].filter(({ name }) => name);

/** A place with the members around it. */
function excerptOf(file: File, members: Member[], place?: Place): Excerpt {
  if (place?.start === 0) return whole(file.code);
  const edges = members.flatMap(({ statements }) => [
    statements[0]?.words[0],
    statements.at(-1)?.words.at(-1),
  ]);
  const lines = [...edges.flatMap((word) => word?.line ?? []), ...(place ? [place.start, place.end] : [])];
  const range = { start: Math.min(...lines), end: Math.max(...lines) };
  const statements = statementsOn(file, range).map(({ words }) => words);
  return { code: file.code, statements, ...range, flagged: place };
}

/**
 * A place beside what became of it. The other changes to its function are shown too, since a fix such as a
 * guard or a modifier often leaves the lines themselves alone.
 */
export function diffAt({ before, after, kept }: Comparison, from: Place, to?: Place): CodeDiff | undefined {
  const file = before.get(from.path);
  if (!file || from.start > file.code.lines.length) return undefined;
  const members = membersOn(file, from);
  const heir = members[0]?.partner;
  const home = to ? after.get(to.path) : heir?.file;
  const now = home && excerptOf(home, to ? membersOn(home, to) : heir ? [heir] : [], to);
  const rows = rowsOf(excerptOf(file, members, from), now, kept);
  const matters = (row: DiffRow) => Boolean(row.before?.flagged || row.after?.flagged) || isChanged(row);
  const full = diffOf(rows, matters, MAX_ROWS);
  // A long range's changes are listed nowhere else, so its unchanged lines mustn't crowd them out.
  const diff = full.omitted && to && rows.some(isChanged) ? diffOf(rows) : full;
  return { ...diff, beforePath: from.path, afterPath: home?.code.path };
}

/** Each file's changes, but for those on the `claimed` lines of either version. */
export function unclaimedChanges(
  { before, after, kept }: Comparison,
  claimed: Record<keyof DiffRow, Place[]>,
): CodeDiff[] {
  const [was, is] = [claimed.before, claimed.after].map((places) => groupBy(places, ({ path }) => path));
  const isUnclaimed = (line?: DiffLine, places: Place[] = []) =>
    Boolean(line?.changed && !places.some(({ start, end }) => start <= line.number && line.number <= end));
  const pairs = [
    ...[...after.values()].map((file) => [file.partner, file]),
    ...[...before.values()].filter(({ partner }) => !partner).map((file) => [file, undefined]),
  ];
  return pairs.flatMap(([old, now]) => {
    const [beforePath, afterPath] = [old?.code.path, now?.code.path];
    const rows = rowsOf(old && whole(old.code), now && whole(now.code), kept);
    const diff = diffOf(
      rows,
      (row) =>
        isUnclaimed(row.before, was?.get(beforePath ?? '')) ||
        isUnclaimed(row.after, is?.get(afterPath ?? '')),
    );
    return diff.hunks.length > 0 ? { ...diff, beforePath, afterPath } : [];
  });
}
