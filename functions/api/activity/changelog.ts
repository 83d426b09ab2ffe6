import { handle } from '#functions/middleware/endpoint.ts';
import { activityPage } from '#functions/services/activity/page.ts';
import { changelog } from '#functions/store/activity.ts';
import { activityApi } from '#shared/contracts/activity.ts';

export const handler = handle(activityApi.changelog, (call) => activityPage(call, changelog(call.host)));
