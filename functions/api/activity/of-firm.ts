import { handle } from '#functions/middleware/endpoint.ts';
import { activityPage } from '#functions/services/activity/page.ts';
import { activityOfFirm } from '#functions/store/activity.ts';
import { activityApi } from '#shared/contracts/activity.ts';

export const handler = handle(activityApi.ofFirm, (call) => activityPage(call, activityOfFirm(call.host)));
