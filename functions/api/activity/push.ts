import { handle } from '#functions/middleware/endpoint.ts';
import { activities, newActivity } from '#functions/store/activity.ts';
import { write } from '#functions/store/commit.ts';
import { getProject } from '#functions/store/projects.ts';
import { activityApi } from '#shared/contracts/activity.ts';
import { may } from '#shared/domain/access.ts';
import { isAmong } from '#shared/domain/people.ts';
import { forbidden, invalid } from '#shared/domain/refusal.ts';

export const handler = handle(activityApi.push, async ({ host, user, query, body }) => {
  if (!query.pid && !query.user) throw invalid('Unknown Context');
  if (query.pid && !may(user, 'view', await getProject(host, query.pid)))
    throw forbidden('You are not a member of this project');
  if (!query.pid && !isAmong(user, [query.user?.toLowerCase() ?? '']))
    throw forbidden('user: You can log only your own activity');

  const entry = newActivity({ title: '', ...body, pid: query.pid, user: user.email, pushed: true });
  await write(host, [activities.put(entry)]);
  return entry;
});
