import { handle } from '#functions/middleware/endpoint.ts';
import { listingOf, pageOf } from '#functions/services/common/paging.ts';
import { withoutOutsiders } from '#functions/services/projects/assignees.ts';
import { scopeOf } from '#functions/services/sources/scope.ts';
import { scopeApi } from '#shared/contracts/source.ts';
import { limits } from '#shared/domain/common/limits.ts';
import { idOf } from '#shared/domain/projects/engagement.ts';
import { selectedSources } from '#shared/domain/sources/source.ts';

export const handler = handle(scopeApi.list, async ({ host, engagement, query }) => {
  const scope = await scopeOf(host, idOf(engagement), selectedSources(engagement.sources));
  return pageOf(listingOf(await withoutOutsiders(host, engagement, scope)), query, {
    defaultLimit: limits.sourceFiles,
  });
});
