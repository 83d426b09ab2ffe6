import { handle } from '#functions/middleware/endpoint.ts';
import { withoutOutsiders } from '#functions/services/projects/assignees.ts';
import { scopeOf } from '#functions/services/sources/scope.ts';
import { projectApi } from '#shared/contracts/project.ts';
import { selectedSources } from '#shared/domain/sources/source.ts';

export const handler = handle(projectApi.get, async ({ host, project, query }) => {
  if (!query.fields?.includes('files')) return project;
  const scope = await withoutOutsiders(
    host,
    project,
    await scopeOf(host, project.pid, selectedSources(project.sources)),
  );
  return { ...project, files: Object.fromEntries(scope.map((file) => [file.id, file])) };
});
