import { handle } from '#functions/middleware/endpoint.ts';
import { pageOf } from '#functions/services/common/paging.ts';
import { autotestRequestsOf } from '#functions/store/autotest-requests.ts';
import { autotestApi } from '#shared/contracts/autotest.ts';

export const handler = handle(autotestApi.list, ({ host, params, query }) =>
  pageOf(autotestRequestsOf(host, params.pid), query),
);
