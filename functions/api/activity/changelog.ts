import { handle } from '#functions/middleware/endpoint.ts';
import { pageOf } from '#functions/services/paging.ts';
import { shownTo } from '#functions/services/visible-activity.ts';
import { changelog } from '#functions/store/activity.ts';
import { activityApi } from '#shared/contracts/activity.ts';

export const handler = handle(activityApi.changelog, ({ host, user, query }) =>
  pageOf(changelog(host), query, { show: shownTo(host, user) }),
);
