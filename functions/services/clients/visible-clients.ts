import type { Host } from '#functions/integrations/host.ts';
import { clientNamed, getClient } from '#functions/store/clients.ts';
import { getProjects } from '#functions/store/projects.ts';
import { notFound } from '#shared/domain/common/refusal.ts';
import { isWhitelisted, may } from '#shared/domain/people/access.ts';
import type { Principal } from '#shared/domain/people/people.ts';

/** Says by its id whether `user` may read a client. With a project whitelist, only those projects' clients. */
export async function clientSight(host: Host, user: Principal): Promise<(id: string) => boolean> {
  if (!isWhitelisted(user)) return () => true;
  const own = (await getProjects(host, user.onlyProjects ?? [])).filter(
    (project) => project.kind === 'project' && project.client && may(user, 'view', project),
  );
  const clients = await Promise.all(own.map(({ client }) => clientNamed(host, client)));
  return (id) => clients.some((client) => client?.id === id);
}

export async function getVisibleClient(host: Host, user: Principal, id: string) {
  if (!(await clientSight(host, user))(id)) throw notFound('Client Unknown');
  return getClient(host, id);
}
