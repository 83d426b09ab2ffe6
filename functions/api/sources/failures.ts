import { handle } from '#functions/middleware/endpoint.ts';
import { pageOf } from '#functions/services/common/paging.ts';
import { allFailedFetches } from '#functions/store/sources.ts';
import { fetchingApi } from '#shared/contracts/fetching.ts';

export const handler = handle(fetchingApi.failures, ({ host, query }) =>
  pageOf(allFailedFetches(host), query),
);
