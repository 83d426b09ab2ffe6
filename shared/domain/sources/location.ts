import { z } from 'zod';
import { isRecord, line, withoutNulls } from '#shared/domain/common/fields.ts';
import { parseSid, rootOf, type SourceRef, sidOf, speltAsIn } from './source.ts';

/** Lines and columns count from 1. */
const Position = z.preprocess(
  (value) => (typeof value === 'number' ? { line: value } : withoutNulls(value)),
  z.object({ line: z.int().min(0), column: z.int().min(0).optional() }),
);

/** An id without its `$` is GitHub's. Only the whole commit in it tells it from a bare path. */
const FILE_ID = /^(\$|[^/]+\/[^/]+\/[\da-f]{40})\//i;

function canonicalFile(given: string): string {
  const file = given.replace(/\/{2,}/g, '/').replace(/^(\.\/)+(?=.)/, '');
  const source = FILE_ID.test(file) && parseSid(file);
  return source ? sidOf(source) : file;
}

const locationShape = z.object({
  /** The source's root id plus the path in it. Checks report the bare path; the runner adds the id. */
  file: line(2000).min(1, 'Required').overwrite(canonicalFile),
  start: Position,
  end: Position,
  id: z.preprocess((id) => (typeof id === 'number' ? String(id) : id), line(100)).optional(),
});
export type Location = z.infer<typeof locationShape>;

export const Location = z.preprocess(
  (value) => (isRecord(value) ? withoutNulls({ ...value, end: value.end ?? value.start }) : value),
  locationShape.overwrite((at) => ({
    ...at,
    end: { ...at.end, line: Math.max(at.start.line, at.end.line) },
  })),
);

/** Locations under the names that a project's own `sources` have. */
export const placedIn = (sources: readonly SourceRef[], locations: readonly Location[]) =>
  locations.map((at) => ({ ...at, file: speltAsIn(sources, at.file) }));

export const fileId = (root: string, path: string) => `${root}/${path}`;

/** Splits a location's `file` into its source's root id, if it has one, and the path. */
export function splitFile(file: string): { root?: string; path: string } {
  const source = file.startsWith('$/') ? parseSid(file) : undefined;
  return source ? { root: rootOf(source), path: source.prefix } : { path: file };
}

export const baseName = (path: string) => path.slice(path.lastIndexOf('/') + 1);

export const anchorOf = ({ start, end }: Pick<Location, 'start' | 'end'>) => `#L${start.line}-${end.line}`;

export const formatLocation = ({ file, start, end }: Location) =>
  `${splitFile(file).path} [L${start.line}-L${end.line}]`;
