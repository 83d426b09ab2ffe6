import { handle } from '#functions/middleware/endpoint.ts';
import { activityPage } from '#functions/services/activity/page.ts';
import { activityOfUser } from '#functions/store/activity.ts';
import { findUser, getFirm } from '#functions/store/auth.ts';
import { activityApi } from '#shared/contracts/activity.ts';
import { forbidden, notFound } from '#shared/domain/common/refusal.ts';
import { maySeeActivityOf } from '#shared/domain/people/access.ts';

export const handler = handle(activityApi.ofUser, async ({ host, user, params, query }) => {
  const subject = await findUser(host, await getFirm(host), params.email);
  if (!subject) throw notFound(`There is no user ${params.email}`);
  if (!maySeeActivityOf(user, subject))
    throw forbidden("Only admins and the unit's leads may see someone else's activity");

  return activityPage({ host, user, query }, activityOfUser(host, subject.email));
});
