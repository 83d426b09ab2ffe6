import { handle } from '#functions/middleware/endpoint.ts';
import { pageOf } from '#functions/services/paging.ts';
import { activityOfProject } from '#functions/store/activity.ts';
import { activityApi } from '#shared/contracts/activity.ts';

export const handler = handle(activityApi.ofProject, ({ host, params, query }) =>
  pageOf(activityOfProject(host, params.pid), query),
);
