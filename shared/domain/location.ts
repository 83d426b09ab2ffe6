import { z } from 'zod';
import { isRecord, line } from './fields.ts';
import { parseSid, rootOf } from './source.ts';

/** Lines and columns count from 1. */
const Position = z.preprocess(
  (value) => (typeof value === 'number' ? { line: value } : value),
  z.object({ line: z.int().min(0), column: z.int().min(0).optional() }),
);

const locationShape = z.object({
  /** The source's root id plus the path in it. Checks report the bare path; the runner adds the id. */
  file: line(2000)
    .min(1, 'Required')
    .overwrite((file) => file.replace(/\/{2,}/g, '/')),
  start: Position,
  end: Position,
  id: line(100).optional(),
});
export type Location = z.infer<typeof locationShape>;

export const Location = z.preprocess(
  (value) => (isRecord(value) ? { ...value, end: value.end ?? value.start } : value),
  locationShape.overwrite((at) => ({
    ...at,
    end: { ...at.end, line: Math.max(at.start.line, at.end.line) },
  })),
);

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
