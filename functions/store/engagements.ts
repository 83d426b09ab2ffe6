import type { Host } from '#functions/integrations/host.ts';
import { notFound } from '#shared/domain/common/refusal.ts';
import type { Engagement } from '#shared/domain/projects/engagement.ts';
import { getProjects, projects } from './projects.ts';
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

/** Projects and quotes share one space of ids, because the records under them share their keys. */
export const isIdTaken = async (host: Host, id: string) =>
  Boolean((await projects.get(host, { pid: id })) ?? (await quotes.get(host, { qid: id })));
