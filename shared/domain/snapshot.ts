import { z } from 'zod';
import { requiredLine, rev } from './fields.ts';

export const FetchStatus = z.enum(['requested', 'fetching', 'fetched', 'failed']);
export type FetchStatus = z.infer<typeof FetchStatus>;

export const SourceFile = z.object({
  /** From the snapshot's root, with forward slashes. */
  path: z.string(),
  size: z.int(),
  sha256: z.string(),
  binary: z.boolean(),
  /** The language's name, for files that Assay can count. */
  language: z.string().optional(),
  lines: z.int(),
  /** Code lines: without comments and blanks. */
  loc: z.int(),
});
export type SourceFile = z.infer<typeof SourceFile>;

/** Lists a pack, which is every file's bytes end to end. Sorted by path. */
export const Manifest = z.object({
  files: z.array(SourceFile.extend({ offset: z.int() })),
});
export type Manifest = z.infer<typeof Manifest>;
export type PackedFile = Manifest['files'][number];

/** A source's stored content, which never changes once fetched. */
export const Snapshot = z.object({
  sid: z.string(),
  status: FetchStatus,
  error: z.string().optional(),
  fileCount: z.int(),
  size: z.int(),
  languages: z.array(z.string()),
  created: z.int(),
  rev,
});
export type Snapshot = z.infer<typeof Snapshot>;

/** One file on its way to becoming a source. */
export const Upload = z.object({
  id: z.string(),
  pid: z.string(),
  name: requiredLine(255),
  size: z.int(),
  creator: z.string(),
  /** `uploading` until the sender says that the bytes are there. */
  status: z.enum(['uploading', ...FetchStatus.options]),
  error: z.string().optional(),
  /** The new source, once fetched. */
  sid: z.string().optional(),
  created: z.int(),
  rev,
});
export type Upload = z.infer<typeof Upload>;
