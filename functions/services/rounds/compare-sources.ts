import { compare } from '#functions/engines/compare/comparison.ts';
import { type Followed, follow, type Place } from '#functions/engines/compare/follow.ts';
import { decodeText } from '#functions/engines/sources/text.ts';
import type { Host } from '#functions/integrations/host.ts';
import { fetchedFiles } from '#functions/services/sources/source-files.ts';
import { chunksOf } from '#functions/store/chunks.ts';
import { readPacked } from '#functions/store/packs.ts';
import { sumOf } from '#shared/domain/common/figures.ts';
import { formatBytes } from '#shared/domain/common/limits.ts';
import { tooLarge } from '#shared/domain/common/refusal.ts';
import { fileId, type Location, splitFile } from '#shared/domain/sources/location.ts';
import type { PackedFile } from '#shared/domain/sources/snapshot.ts';
import { isUnder, rootOf, type SourceRef } from '#shared/domain/sources/source.ts';

const MAX_FILE_BYTES = 1024 * 1024;
const MAX_BYTES = 24 * 1024 * 1024;
const READS_AT_ONCE = 20;

const isReadable = ({ binary, size }: PackedFile) => !binary && size <= MAX_FILE_BYTES;

export const placeOf = ({ file, start, end }: Location): Place => ({
  path: splitFile(file).path,
  start: start.line,
  end: end.line,
});

export const locationOf = (root: string, { path, start, end }: Place): Location => ({
  file: fileId(root, path),
  start: { line: start },
  end: { line: end },
});

async function textsOf(host: Host, source: SourceRef, files: PackedFile[]) {
  const read = async (file: PackedFile) => ({
    path: file.path,
    text: decodeText(await readPacked(host, rootOf(source), file)),
  });
  const texts = [];
  for (const chunk of chunksOf(files, READS_AT_ONCE)) texts.push(...(await Promise.all(chunk.map(read))));
  return texts;
}

/** Compares two sources. Of the files that are the same in both, only those that `cited` names are read. */
export async function compareSources(host: Host, from: SourceRef, to: SourceRef, cited: readonly Location[]) {
  const [was, is] = await Promise.all([fetchedFiles(host, from), fetchedFiles(host, to)]);
  const paths = new Set(cited.map((location) => placeOf(location).path));
  const isSame = (path: string) => was.has(path) && was.get(path)?.sha256 === is.get(path)?.sha256;
  const matters = ({ path }: PackedFile) =>
    paths.has(path) || (!isSame(path) && (isUnder(from.prefix, path) || isUnder(to.prefix, path)));
  const [before, after] = [[...was.values()].filter(matters), [...is.values()].filter(matters)];
  if (sumOf([...before, ...after].filter(isReadable), ({ size }) => size) > MAX_BYTES) {
    throw tooLarge(
      `The files that differ pass the limit of ${formatBytes(MAX_BYTES)}. Narrow the sources to a folder`,
    );
  }
  const comparison = compare(
    await textsOf(host, from, before.filter(isReadable)),
    await textsOf(host, to, after.filter(isReadable)),
  );
  const hasOpaque = after.some((file) => file.language && !isReadable(file) && !isSame(file.path));

  function followed(place: Place): Followed {
    if (isSame(place.path)) return { change: 'untouched', place };
    const outcome = follow(comparison, place);
    const now = is.get(place.path);
    // Its code may be in a file that couldn't be read.
    const mayHide = (now && !isReadable(now)) || (hasOpaque && !now);
    return outcome.change === 'gone' && mayHide ? { change: 'unsure' } : outcome;
  }

  const renamed = new Map(
    [...comparison.before].flatMap(([path, { partner }]) =>
      partner && partner.code.path !== path ? [[path, partner.code.path] as const] : [],
    ),
  );

  return {
    comparison,
    /** The new path of each file that has one. */
    renamed,
    pathOf: (path: string) => renamed.get(path) ?? path,
    /** Files of the new source that differ, but can't be read as text. */
    opaque: after.filter((file) => !isReadable(file) && !isSame(file.path)).map(({ path }) => path),
    follow: followed,
  };
}
export type Compared = Awaited<ReturnType<typeof compareSources>>;
