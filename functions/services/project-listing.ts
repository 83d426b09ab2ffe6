import type { Host } from '#functions/integrations/host.ts';
import { listsFor, projectsOn } from '#functions/store/project-lists.ts';
import { getProjects } from '#functions/store/projects.ts';
import type { ListQuery } from '#shared/contracts/paging.ts';
import { may } from '#shared/domain/access.ts';
import type { Principal } from '#shared/domain/people.ts';
import type { Project } from '#shared/domain/project.ts';
import { pageOf } from './paging.ts';

/** A page of the projects that `user` can see and that `wanted` keeps, newest first. */
export const visibleProjects = (
  host: Host,
  user: Principal,
  query: ListQuery,
  wanted = (_project: Project) => true,
) =>
  pageOf(projectsOn(host, listsFor(user)), query, {
    show: (project) => (may(user, 'view', project) && wanted(project) ? project : undefined),
  });

/** Those of these projects that `user` can open, by pid. */
export async function openableProjects(host: Host, user: Principal, wanted: readonly { pid: string }[]) {
  const found = await getProjects(
    host,
    wanted.map(({ pid }) => pid),
  );
  return new Map(
    found.filter((project) => may(user, 'view', project)).map((project) => [project.pid, project]),
  );
}
