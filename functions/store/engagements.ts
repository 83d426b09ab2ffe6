import type { Host } from '#functions/integrations/host.ts';
import { notFound } from '#shared/domain/common/refusal.ts';
import type { Engagement } from '#shared/domain/projects/engagement.ts';
import { Contention, commit } from './commit.ts';
import { openFence } from './fences.ts';
import { getProjects, projects, recentPurges } from './projects.ts';
import { getQuotes, quotes } from './quotes.ts';

/** The projects and quotes with these ids, as far as they exist. */
export async function getEngagements(host: Host, ids: readonly string[]): Promise<Engagement[]> {
  const found = await getProjects(host, ids);
  const pids = new Set(found.map(({ pid }) => pid));
  return [
    ...found,
    ...(await getQuotes(
      host,
      ids.filter((id) => !pids.has(id)),
    )),
  ];
}

export async function getEngagement(host: Host, id: string): Promise<Engagement> {
  const [engagement] = await getEngagements(host, [id]);
  if (!engagement) throw notFound('There is no such project or quote');
  return engagement;
}

/**
 * Readies an id for a new project or quote, and says whether it is free. The two share one space of ids, because the
 * records under them share their keys. Call it inside `retrying`.
 */
export async function claimId(host: Host, id: string): Promise<boolean> {
  if ((await projects.get(host, { pid: id })) ?? (await quotes.get(host, { qid: id }))) return false;
  const opening = await openFence(host, id);
  if (opening.length === 0) return true;
  const purge = await recentPurges.get(host, { pid: id });
  if ((purge?.sweeping ?? 0) > Date.now()) throw new Contention();
  await commit(host, [...opening, { ...recentPurges.remove({ pid: id }), expect: purge?.rev }]);
  return true;
}
