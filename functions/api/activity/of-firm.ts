import { handle } from '#functions/middleware/endpoint.ts';
import { pageOf } from '#functions/services/paging.ts';
import { activityOfFirm } from '#functions/store/activity.ts';
import { activityApi } from '#shared/contracts/activity.ts';

export const handler = handle(activityApi.ofFirm, ({ host, query }) => pageOf(activityOfFirm(host), query));
