import { handle } from '#functions/middleware/endpoint.ts';
import { recount } from '#functions/services/stats/recount.ts';
import { activities, newActivity } from '#functions/store/activity.ts';
import { write } from '#functions/store/commit.ts';
import { getEngagement } from '#functions/store/engagements.ts';
import { activityApi } from '#shared/contracts/activity.ts';
import { forbidden, invalid } from '#shared/domain/common/refusal.ts';
import { may } from '#shared/domain/people/access.ts';
import { isAmong } from '#shared/domain/people/people.ts';
import { kindOf, ownerOf } from '#shared/domain/projects/engagement.ts';

export const handler = handle(activityApi.push, async ({ host, user, query, body }) => {
  const id = query.pid ?? query.qid;
  if (!id && !query.user) throw invalid('Unknown Context');
  const engagement = id ? await getEngagement(host, id) : undefined;
  if (engagement && !may(user, 'view', engagement))
    throw forbidden(`You are not a member of this ${kindOf(engagement)}`);
  if (!engagement && !isAmong(user, [query.user?.toLowerCase() ?? '']))
    throw forbidden('user: You can log only your own activity');

  const entry = newActivity({
    title: '',
    fid: query.fid,
    ...body,
    ...(engagement && ownerOf(engagement)),
    user: user.email,
    pushed: true,
  });
  await write(host, [activities.put(entry), ...(entry.duration ? [recount.visit(entry)] : [])]);
  return entry;
});
