import { handle } from '#functions/middleware/endpoint.ts';
import { listingOf, pageOf } from '#functions/services/paging.ts';
import { scopeOf } from '#functions/services/scope.ts';
import { scopeApi } from '#shared/contracts/source.ts';
import { idOf } from '#shared/domain/engagement.ts';
import { limits } from '#shared/domain/limits.ts';
import { selectedSources } from '#shared/domain/source.ts';

export const handler = handle(scopeApi.list, async ({ host, engagement, query }) => {
  const scope = await scopeOf(host, idOf(engagement), selectedSources(engagement.sources));
  return pageOf(listingOf(scope), query, { defaultLimit: limits.sourceFiles });
});
