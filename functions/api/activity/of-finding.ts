import { handle } from '#functions/middleware/endpoint.ts';
import { activityPage } from '#functions/services/activity/page.ts';
import { activityOfFinding } from '#functions/store/activity.ts';
import { activityApi } from '#shared/contracts/activity.ts';

export const handler = handle(activityApi.ofFinding, (call) =>
  activityPage(call, activityOfFinding(call.host, call.params)),
);
