import { createHash } from 'node:crypto';
import { tarGzOf } from '#test/support/archives.ts';

/** A file's bytes, a link, or a submodule pinned at a commit. */
type Content = string | Buffer | { symlink: string } | { commit: string };

export interface Revision {
  files: Record<string, Content>;
  /** Where attributes make the archive differ: null for `export-ignore`, or what `export-subst` writes. */
  exported?: Record<string, string | null>;
  /** The branch that now points here. */
  branch?: string;
  /** Makes the repository private, and open to these tokens alone. */
  readers?: string[];
}

const sha1 = (...parts) => parts.reduce((hash, part) => hash.update(part), createHash('sha1')).digest('hex');

function commitOf({ files, exported = {} }: Revision, blobs: Map<string, Buffer>) {
  const folders = new Set<string>();
  const leaves = Object.entries(files).map(([path, content]) => {
    for (const { index } of path.matchAll(/\//g)) folders.add(path.slice(0, index));
    if (content.commit) return { path, type: 'commit', mode: '160000', sha: content.commit };
    const bytes = Buffer.from(content.symlink ?? content);
    const sha = sha1(`blob ${bytes.length}\0`, bytes);
    blobs.set(sha, bytes);
    return { path, type: 'blob', mode: content.symlink ? '120000' : '100644', sha };
  });
  const sha = sha1(JSON.stringify(leaves));
  const trees = [...folders].map((path) => ({ path, type: 'tree', mode: '040000', sha: sha1(sha, path) }));
  const archived = Object.entries({ ...files, ...exported })
    .filter(([, content]) => content !== null)
    .map(([path, content]) =>
      content.commit ? [`top-${sha}/${path}/`, ''] : [`top-${sha}/${path}`, content],
    );
  return { sha, entries: [...trees, ...leaves], archive: tarGzOf(archived) };
}

/** The repositories of one code host. */
export function gitRepositories(firmToken: string) {
  const repositories = new Map();
  const tokens = new Set([firmToken]);
  return {
    /** Commits to the repository at `path`, such as "acme/vault", and gives the SHA. */
    push(path: string, revision: Revision): string {
      const repository = repositories.get(path.toLowerCase()) ?? { commits: [], refs: {}, blobs: new Map() };
      repositories.set(path.toLowerCase(), repository);
      const commit = commitOf(revision, repository.blobs);
      repository.commits.push(commit);
      repository.refs[revision.branch ?? 'main'] = commit;
      repository.readers = revision.readers ?? repository.readers;
      for (const token of revision.readers ?? []) tokens.add(token);
      return commit.sha;
    },
    accepts: (token?: string) => token === undefined || tokens.has(token),
    /** Undefined for a repository that the token can't see, as for one that doesn't exist. */
    open(path: string, token?: string) {
      const repository = repositories.get(path.toLowerCase());
      if (!repository || (repository.readers && !repository.readers.includes(token))) return undefined;
      const commitAt = (ref: string) =>
        repository.refs[ref === 'HEAD' ? 'main' : ref] ??
        repository.commits.find(({ sha }) => sha.startsWith(ref.toLowerCase()));
      return { ...repository, commitAt };
    },
  };
}
