import { handle } from '#functions/middleware/endpoint.ts';
import { activityPage } from '#functions/services/activity/page.ts';
import { activityOfProject } from '#functions/store/activity.ts';
import { activityApi } from '#shared/contracts/activity.ts';

export const handler = handle(activityApi.ofProject, (call) =>
  activityPage(call, activityOfProject(call.host, call.params.pid)),
);
