import { z } from 'zod';
import { download, getJson, type Service } from '#functions/integrations/outside.ts';
import { invalid } from '#shared/domain/common/refusal.ts';
import { type Remote, TreeEntry } from './remote.ts';

const Repository = z.object({ private: z.boolean() });
const Commit = z.object({
  sha: z.string(),
  commit: z.object({ message: z.string(), committer: z.object({ date: z.string() }).nullish() }),
});
const Tree = z.object({ tree: z.array(TreeEntry), truncated: z.boolean() });
const Blob = z.object({ content: z.string() });

export function githubRemote(service: Service, path: string): Remote {
  const get = async <T>(rest: string, schema: z.ZodType<T>) =>
    (await getJson(service, `/repos/${path}${rest}`, schema))?.body;

  async function list(sha: string, query = '') {
    const listed = await get(`/git/trees/${sha}${query}`, Tree);
    if (!listed) throw invalid(`${service.name} has no commit or folder ${sha} in ${path}`);
    return listed;
  }

  /** A tree too large for one answer is read level by level, until its parts fit. */
  async function* tree(sha: string, folder = ''): AsyncIterable<TreeEntry> {
    const whole = await list(sha, '?recursive=1');
    for (const entry of whole.truncated ? (await list(sha)).tree : whole.tree) {
      yield { ...entry, path: folder + entry.path };
      if (whole.truncated && entry.type === 'tree') yield* tree(entry.sha, `${folder}${entry.path}/`);
    }
  }

  return {
    tree,
    async describe() {
      const repository = await get('', Repository);
      return repository && { isPrivate: repository.private };
    },
    async commit(ref) {
      // One file of the diff is the least that it will send.
      const found = await get(`/commits/${encodeURIComponent(ref)}?per_page=1`, Commit);
      return found && { sha: found.sha, message: found.commit.message, date: found.commit.committer?.date };
    },
    async blob(sha) {
      const blob = await get(`/git/blobs/${sha}`, Blob);
      return blob && Buffer.from(blob.content, 'base64');
    },
    archive: (commit, file) => download(service, `/repos/${path}/tarball/${commit}`, file),
  };
}
