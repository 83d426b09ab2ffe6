import type { Host } from '#functions/integrations/host.ts';
import { getProjects } from '#functions/store/projects.ts';
import { holdersOf } from '#functions/store/sources.ts';
import { may } from '#shared/domain/access.ts';
import type { Principal } from '#shared/domain/people.ts';

/** A source is readable only through a project that holds it. */
export async function canReadSource(host: Host, user: Principal, root: string): Promise<boolean> {
  const holders = await getProjects(host, await holdersOf(host, root));
  return holders.some((project) => may(user, 'view', project));
}
