import { handle } from '#functions/middleware/endpoint.ts';
import { pageOf } from '#functions/services/common/paging.ts';
import { fvResultsOf } from '#functions/store/fv-results.ts';
import { fvResultApi } from '#shared/contracts/fv-result.ts';

export const handler = handle(fvResultApi.list, ({ host, params, query }) =>
  pageOf(fvResultsOf(host, params.pid), query),
);
