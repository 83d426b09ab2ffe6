import { z } from 'zod';
import { download, getBytes, getJson, type Service } from '#functions/integrations/outside.ts';
import { invalid } from '#shared/domain/common/refusal.ts';
import { type Remote, TreeEntry } from './remote.ts';

const Project = z.object({ visibility: z.string(), repository_access_level: z.string() }).partial();
const Commit = z.object({ id: z.string(), message: z.string(), committed_date: z.string().optional() });
const TreePage = z.array(TreeEntry.omit({ sha: true }).extend({ id: TreeEntry.shape.sha }));

export function gitlabRemote(service: Service, path: string): Remote {
  const project = `/projects/${encodeURIComponent(path)}`;
  const repository = `${project}/repository`;
  return {
    async describe() {
      const found = (await getJson(service, project, Project))?.body;
      if (!found) return undefined;
      // A public project may still keep its code for members. Without a token these fields are left out.
      const isOpen = found.visibility === 'public' && found.repository_access_level !== 'private';
      return { isPrivate: service.token !== undefined && !isOpen };
    },
    async commit(ref) {
      const found = (await getJson(service, `${repository}/commits/${encodeURIComponent(ref)}`, Commit))
        ?.body;
      return found && { sha: found.id, message: found.message, date: found.committed_date };
    },
    async *tree(commit) {
      let query: string | undefined = `?ref=${commit}&recursive=true&per_page=100&pagination=keyset`;
      while (query) {
        const path: string = `${repository}/tree${query}`;
        const page = await getJson(service, path, TreePage);
        if (!page) throw invalid(`${service.name} has no commit ${commit} in this repository`);
        for (const { id, ...entry } of page.body) yield { ...entry, sha: id };
        query = page.next;
      }
    },
    blob: async (sha) => (await getBytes(service, `${repository}/blobs/${sha}/raw`))?.body,
    archive: (commit, file) =>
      download(service, `${repository}/archive.tar.gz?sha=${commit}&include_lfs_blobs=false`, file),
  };
}
