import type { Host } from '#functions/integrations/host.ts';
import { clientSight } from '#functions/services/clients/visible-clients.ts';
import { pageOf } from '#functions/services/common/paging.ts';
import { inChunks } from '#functions/store/chunks.ts';
import { getEngagements } from '#functions/store/engagements.ts';
import type { Listing } from '#functions/store/entity.ts';
import { type ActivityQuery, entryCriteria } from '#shared/contracts/activity.ts';
import { type Activity, engagementsIn } from '#shared/domain/activity/activity.ts';
import { keysOf } from '#shared/domain/common/fields.ts';
import { isAdmin, may } from '#shared/domain/people/access.ts';
import type { Principal } from '#shared/domain/people/people.ts';
import { idOf } from '#shared/domain/projects/engagement.ts';
import { findingTitles } from './names.ts';

/** As many keys as one batch read takes. */
const MOST_AT_ONCE = 100;

/** Adds to each entry the names that `user` may know. Only the projects and quotes in these entries are read. */
const named = (host: Host, user: Principal, log: Listing<Activity>): Listing<Activity> =>
  async function* (window) {
    const asked = new Set<string>();
    const known = new Map<string, string>();
    for await (const chunk of inChunks(log(window), Math.min((window?.expected ?? 100) + 1, MOST_AT_ONCE))) {
      const fresh = chunk.flatMap(({ record }) => engagementsIn(record)).filter((id) => !asked.has(id));
      for (const id of fresh) asked.add(id);
      for (const engagement of await getEngagements(host, fresh))
        if (may(user, 'view', engagement)) known.set(idOf(engagement), engagement.name);

      for (const entry of chunk) {
        const names = engagementsIn(entry.record).flatMap((id) =>
          known.has(id) ? [[id, known.get(id)]] : [],
        );
        const { pid = '', changes } = entry.record;
        const titles = known.has(pid) ? await findingTitles(host, pid, changes) : [];
        yield { ...entry, record: { ...entry.record, names: Object.fromEntries([...names, ...titles]) } };
      }
    }
  };

const since = (time: number, log: Listing<Activity>): Listing<Activity> =>
  async function* (window) {
    for await (const entry of log(window)) {
      if (entry.record.created < time) return;
      yield entry;
    }
  };

/** The two teams of a fork may work for different clients. */
function withOtherNamed(entry: Activity): Activity {
  const { otherPid = '', names = {}, details } = entry;
  if (!Object.hasOwn(names, otherPid)) return { ...entry, otherPid: undefined };
  return { ...entry, details: details?.replace('another project', () => `${names[otherPid]}`) ?? null };
}

function isVisible(user: Principal, { pid, names = {}, pushed, clientId, user: actor }: Activity): boolean {
  if (pid) return Object.hasOwn(names, pid);
  return Boolean(pushed || clientId) || isAdmin(user) || actor === user.email;
}

/** A page of a log that runs newest first, as `user` may see it. */
export async function activityPage(
  { host, user, query }: { host: Host; user: Principal; query: ActivityQuery },
  log: Listing<Activity>,
) {
  const isWanted = (entry: Activity) =>
    keysOf(entryCriteria.shape).every((field) => !query[field] || query[field] === entry[field]);
  const seesClient = await clientSight(host, user);
  const isShown = (entry: Activity) =>
    isVisible(user, entry) && (!entry.clientId || seesClient(entry.clientId));
  return pageOf(named(host, user, since(query.since ?? 0, log)), query, {
    show: (entry) => (isShown(entry) && isWanted(entry) ? withOtherNamed(entry) : undefined),
  });
}
