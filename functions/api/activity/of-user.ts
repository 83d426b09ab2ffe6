import { handle } from '#functions/middleware/endpoint.ts';
import { pageOf } from '#functions/services/paging.ts';
import { activityOfUser } from '#functions/store/activity.ts';
import { findUser, getFirm } from '#functions/store/auth.ts';
import { getEngagements } from '#functions/store/engagements.ts';
import { activityApi } from '#shared/contracts/activity.ts';
import { isAdmin, may, maySeeActivityOf } from '#shared/domain/access.ts';
import type { Activity } from '#shared/domain/activity.ts';
import { forbidden, notFound } from '#shared/domain/refusal.ts';

export const handler = handle(activityApi.ofUser, async ({ host, user, params, query }) => {
  const subject = await findUser(host, await getFirm(host), params.email);
  if (!subject) throw notFound(`There is no user ${params.email}`);
  if (!maySeeActivityOf(user, subject))
    throw forbidden("Only admins and the unit's leads may see someone else's activity");

  const seesProject = new Map<string, boolean>();
  async function isVisible({ pid, pushed }: Activity): Promise<boolean> {
    if (!pid) return pushed || isAdmin(user) || subject?.email === user.email;
    if (!seesProject.has(pid)) {
      const found = await getEngagements(host, [pid]);
      seesProject.set(
        pid,
        found.some((one) => may(user, 'view', one)),
      );
    }
    return seesProject.get(pid) ?? false;
  }
  return pageOf(activityOfUser(host, subject.email), query, {
    show: async (entry) => ((await isVisible(entry)) ? entry : undefined),
  });
});
