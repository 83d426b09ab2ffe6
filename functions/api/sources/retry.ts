import { handle } from '#functions/middleware/endpoint.ts';
import { retryFetch } from '#functions/services/sources/fetching/request.ts';
import { fetchingApi } from '#shared/contracts/fetching.ts';
import { invalid } from '#shared/domain/common/refusal.ts';
import { ownerOf } from '#shared/domain/projects/engagement.ts';
import { knownSource, namedAsIn, rootOf } from '#shared/domain/sources/source.ts';

export const handler = handle(fetchingApi.retry, async ({ host, user, engagement, body }) => {
  const source = namedAsIn(engagement.sources, knownSource(body.sid));
  if (!engagement.sources.map(rootOf).includes(rootOf(source)))
    throw invalid('sid: Not a source of this project');
  return retryFetch(host, user, source, ownerOf(engagement));
});
