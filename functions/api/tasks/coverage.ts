import { handle } from '#functions/middleware/endpoint.ts';
import { scopeOf } from '#functions/services/sources/scope.ts';
import { checkStandings } from '#functions/services/tasks/coverage.ts';
import { taskApi } from '#shared/contracts/task.ts';
import { selectedSources } from '#shared/domain/sources/source.ts';

export const handler = handle(taskApi.coverage, async ({ host, project: { pid, sources } }) =>
  checkStandings(host, pid, await scopeOf(host, pid, selectedSources(sources))),
);
