import { handle } from '#functions/middleware/endpoint.ts';
import { getVisibleClient } from '#functions/services/clients/visible-clients.ts';
import { pageOf } from '#functions/services/common/paging.ts';
import { lists, projectsOn } from '#functions/store/project-lists.ts';
import { clientApi } from '#shared/contracts/clients.ts';
import { namesOf } from '#shared/domain/clients/client.ts';
import { may } from '#shared/domain/people/access.ts';

export const handler = handle(clientApi.projects, async ({ host, user, params, query }) => {
  const names = namesOf(await getVisibleClient(host, user, params.id));
  return pageOf(projectsOn(host, names.map(lists.client)), query, {
    show: (project) =>
      project.kind === 'project' && project.status !== 'deleted' && may(user, 'view', project)
        ? project
        : undefined,
  });
});
