import { z } from 'zod';
import { requiredLine, rev } from '#shared/domain/common/fields.ts';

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

/** How a deployed contract was compiled. */
export const Build = z.object({
  /** As the explorer spells it, such as `v0.6.12+commit.27d51765` or `vyper:0.3.10`. */
  compiler: z.string().optional(),
  evmVersion: z.string().optional(),
  optimizerRuns: z.number().optional(),
  viaIR: z.boolean().optional(),
});
export type Build = z.infer<typeof Build>;

/** Lists a pack, which is every file's bytes end to end. Sorted by path. */
export const Manifest = z.object({
  files: z.array(SourceFile.extend({ offset: z.int() })),
  /** For fetched contracts, by the folder that each is in. */
  builds: z.record(z.string(), Build).optional(),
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
  /** When the next attempt is due, while `error` says why the last one failed. */
  retryAt: z.int().optional(),
  /** What was left out, and why. */
  warnings: z.array(z.string()).optional(),
  submodules: z.array(z.object({ path: z.string(), sid: z.string() })).optional(),
  /** Who had a contract's code. */
  provider: z.enum(['Etherscan', 'Sourcify']).optional(),
  /** The address behind a proxy when it was fetched. Its code is in the folder `implementation`. */
  implementation: z.string().optional(),
  /** Each contract that was fetched with it, itself first, and the folder that it is in. */
  contracts: z.array(Build.extend({ address: z.string(), folder: z.string() })).optional(),
  created: z.int(),
  rev,
});
export type Snapshot = z.infer<typeof Snapshot>;

/** What a snapshot says of its files. */
export const summaryOf = (files: readonly SourceFile[]) => ({
  fileCount: files.length,
  size: files.reduce((bytes, file) => bytes + file.size, 0),
  languages: [...new Set(files.flatMap((file) => file.language ?? []))],
});

/** A fetch that ran out of retries. It stays in sources-dlq until someone tries it again. */
export const FailedFetch = z.object({ sid: z.string(), cause: z.string(), failed: z.int() });
export type FailedFetch = z.infer<typeof FailedFetch>;

/** One file on its way to becoming a source. */
export const Upload = z.object({
  /** Where it is to be mounted as a library. It is then none of the project's sources. */
  mountAt: z.string().optional(),
  id: z.string(),
  pid: z.string(),
  name: requiredLine(255),
  size: z.int(),
  creator: z.string(),
  /** The ids of the sources that it is a new version of. Once fetched, those that it took out of the selection. */
  replaces: z.array(z.string()).optional(),
  /** `uploading` until the sender says that the bytes are there. */
  status: z.enum(['uploading', ...FetchStatus.options]),
  error: z.string().optional(),
  /** The new source, once fetched. */
  sid: z.string().optional(),
  created: z.int(),
  rev,
});
export type Upload = z.infer<typeof Upload>;
