import { gitRepositories } from './git.ts';
import { standIn } from './server.ts';

/** Keyset paging: 20 entries by default, at most 100, and the next page in a `Link` header. */
function treePage(url: URL, entries) {
  const size = Math.min(Number(url.searchParams.get('per_page') ?? 20), 100);
  const start = Number(url.searchParams.get('page_token') ?? 0);
  const listed = entries.filter(
    ({ path }) => url.searchParams.get('recursive') === 'true' || !path.includes('/'),
  );
  const next = new URL(url);
  next.searchParams.set('page_token', String(start + size));
  return {
    json: listed.slice(start, start + size).map(({ sha, ...entry }) => ({ id: sha, ...entry })),
    headers: start + size < listed.length ? { link: `<${next}>; rel="next"` } : {},
  };
}

/** GitLab's API v4. */
export async function gitlabStandIn(firmToken: string) {
  const repositories = gitRepositories(firmToken);
  const api = await standIn(({ url, headers, token }) => {
    if (!repositories.accepts(token)) return { status: 401, json: { message: '401 Unauthorized' } };
    const [, id = '', kind, name = ''] =
      /^\/api\/v4\/projects\/([^/]+)(?:\/repository\/([^/]+)(?:\/([^/]+))?(?:\/raw)?)?$/.exec(url.pathname) ??
      [];
    const repository = repositories.open(decodeURIComponent(id), token);
    if (!repository) return undefined;
    if (!kind)
      return { json: token ? { id: 1, visibility: repository.readers ? 'private' : 'public' } : { id: 1 } };
    if (kind === 'blobs') return { body: repository.blobs.get(name) };

    const commit = repository.commitAt(
      url.searchParams.get('sha') ?? url.searchParams.get('ref') ?? decodeURIComponent(name),
    );
    if (!commit) return undefined;
    if (kind === 'commits')
      return { json: { id: commit.sha, message: 'Work', committed_date: '2026-01-02T03:04:05Z' } };
    if (kind === 'tree') return treePage(url, commit.entries);
    return headers['sec-fetch-mode'] === 'cors' ? { status: 406 } : { body: commit.archive };
  });
  return { ...api, push: repositories.push, firmToken };
}
