import { randomUUID } from 'node:crypto';
import { gitRepositories } from './git.ts';
import { standIn } from './server.ts';

/** GitHub's REST API, at its root and where an Enterprise server has it. Archives come from a second server. */
export async function githubStandIn(firmToken: string) {
  const repositories = gitRepositories(firmToken);
  const archives = new Map<string, Buffer>();
  /** A recursive listing is cut off past `treeEntries`. */
  const limits = { treeEntries: 100_000 };
  const download = ({ url }) => archives.has(url.pathname) && { body: archives.get(url.pathname) };
  const downloads = await standIn(download);

  function tree(repository, sha: string, recursive: boolean) {
    const commit = repository.commits.find(
      (one) => one.sha === sha || one.entries.some((at) => at.sha === sha),
    );
    if (!commit) return undefined;
    const folder = commit.sha === sha ? '' : `${commit.entries.find((entry) => entry.sha === sha).path}/`;
    const entries = commit.entries
      .filter(({ path }) => path.startsWith(folder))
      .map((entry) => ({ ...entry, path: entry.path.slice(folder.length) }))
      .filter(({ path }) => recursive || !path.includes('/'));
    const truncated = recursive && entries.length > limits.treeEntries;
    return { json: { sha, tree: truncated ? entries.slice(0, limits.treeEntries) : entries, truncated } };
  }

  const api = await standIn(({ url, headers, token }) => {
    if (!headers['user-agent'])
      return { status: 403, body: 'Please make sure your request has a User-Agent header' };
    if (!repositories.accepts(token)) return { status: 401, json: { message: 'Bad credentials' } };
    const [, enterprise, path = '', kind, ref = ''] =
      /^(\/api\/v3)?\/repos\/([^/]+\/[^/]+)(?:\/(commits|tarball|git\/\w+)\/(.+))?$/.exec(url.pathname) ?? [];
    const repository = repositories.open(path, token);
    if (!repository) return download({ url });
    if (!kind) return { json: { full_name: path, private: Boolean(repository.readers) } };
    if (kind === 'git/trees') return tree(repository, ref, url.searchParams.has('recursive'));
    if (kind === 'git/blobs')
      return {
        json: {
          encoding: 'base64',
          content: repository.blobs.get(ref).toString('base64').replace(/.{60}/g, '$&\n'),
        },
      };

    const commit = repository.commitAt(decodeURIComponent(ref));
    if (!commit) return { status: 422, json: { message: `No commit found for SHA: ${ref}` } };
    if (kind === 'commits')
      return {
        json: { sha: commit.sha, commit: { message: 'Work', committer: { date: '2026-01-02T03:04:05Z' } } },
      };
    const link = `/${path}/legacy.tar.gz/${randomUUID()}`;
    archives.set(link, commit.archive);
    return { status: 302, headers: { location: (enterprise ? api : downloads).origin + link } };
  });

  const close = () => Promise.all([api.close(), downloads.close()]);
  return { ...api, push: repositories.push, firmToken, downloads, limits, close };
}
