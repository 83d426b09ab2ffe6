import type { Host } from '#functions/integrations/host.ts';
import { getEngagements } from '#functions/store/engagements.ts';
import { isAdmin, may } from '#shared/domain/access.ts';
import type { Activity } from '#shared/domain/activity.ts';
import type { Principal } from '#shared/domain/people.ts';

/** For a log that spans projects and quotes: gives an entry back if `user` may see it. */
export function shownTo(host: Host, user: Principal) {
  const sees = new Map<string, boolean>();
  async function isVisible({ pid, pushed, clientId, user: actor }: Activity): Promise<boolean> {
    if (!pid) return Boolean(pushed || clientId) || isAdmin(user) || actor === user.email;
    if (!sees.has(pid)) {
      const [engagement] = await getEngagements(host, [pid]);
      sees.set(pid, engagement !== undefined && may(user, 'view', engagement));
    }
    return sees.get(pid) ?? false;
  }
  return async (entry: Activity) => ((await isVisible(entry)) ? entry : undefined);
}
