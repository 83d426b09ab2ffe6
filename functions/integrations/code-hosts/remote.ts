import { z } from 'zod';

export const TreeEntry = z.object({
  path: z.string(),
  /** A `commit` is a submodule. */
  type: z.enum(['blob', 'tree', 'commit']),
  mode: z.string(),
  sha: z.string().regex(/^[\da-f]+$/),
});
export type TreeEntry = z.infer<typeof TreeEntry>;

/** One repository on its code host, as one token sees it. What it can't see is undefined, or false. */
export interface Remote {
  describe(): Promise<{ isPrivate: boolean } | undefined>;
  /** `ref` may be a SHA, whole or short, a branch or a tag. */
  commit(ref: string): Promise<{ sha: string; message: string; date?: string } | undefined>;
  /** Every entry of a commit, at any depth, read lazily. */
  tree(commit: string): AsyncIterable<TreeEntry>;
  blob(sha: string): Promise<Buffer | undefined>;
  /** Saves the commit as a tar.gz with one top folder. */
  archive(commit: string, file: string): Promise<boolean>;
}
