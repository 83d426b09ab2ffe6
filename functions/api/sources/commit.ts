import { handle } from '#functions/middleware/endpoint.ts';
import { remoteFor } from '#functions/services/sources/fetching/check-source.ts';
import { fetchingApi } from '#shared/contracts/fetching.ts';
import { notFound } from '#shared/domain/common/refusal.ts';

export const handler = handle(fetchingApi.commit, async ({ host, user, params }) => {
  const remote = await remoteFor(host, user, { ...params, platform: 'github', prefix: '' });
  const found = await remote.commit(params.commit);
  if (!found) throw notFound(`${params.owner}/${params.repo} has no commit, branch or tag ${params.commit}`);
  return found;
});
