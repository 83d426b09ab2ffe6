import { handle } from '#functions/middleware/endpoint.ts';
import { pageOf } from '#functions/services/paging.ts';
import { activityOfFinding } from '#functions/store/activity.ts';
import { activityApi } from '#shared/contracts/activity.ts';

export const handler = handle(activityApi.ofFinding, ({ host, params, query }) =>
  pageOf(activityOfFinding(host, params), query),
);
