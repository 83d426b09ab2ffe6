import { handle } from '#functions/middleware/endpoint.ts';
import { visibleCommits } from '#functions/services/sources/source-access.ts';
import { fetchingApi } from '#shared/contracts/fetching.ts';
import { invalid } from '#shared/domain/common/refusal.ts';
import { Platform } from '#shared/domain/sources/source.ts';

export const handler = handle(fetchingApi.search, async ({ host, user, params, query }) => {
  const platform = Platform.safeParse(params.platform).data;
  if (!platform) throw invalid(`Unsupported platform: ${params.platform}`);
  const owner = params.owner === '-' ? '' : params.owner;
  return visibleCommits(host, user, { platform, owner, repo: params.repo }, query.commit);
});
