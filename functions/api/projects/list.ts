import { handle } from '#functions/middleware/endpoint.ts';
import { visibleProjects } from '#functions/services/projects/project-listing.ts';
import { projectApi } from '#shared/contracts/project.ts';

export const handler = handle(projectApi.list, ({ host, user, query }) => visibleProjects(host, user, query));
