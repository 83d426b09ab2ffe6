import { handle } from '#functions/middleware/endpoint.ts';
import { taskAskedFor } from '#functions/services/tasks/jobs.ts';
import { readLog } from '#functions/store/task-output.ts';
import { LOG_CONTAINER, taskApi } from '#shared/contracts/task.ts';
import { notFound } from '#shared/domain/common/refusal.ts';

export const handler = handle(taskApi.logs, async ({ host, run, query }) => {
  const { checkId, container = LOG_CONTAINER } = query;
  if (container !== LOG_CONTAINER)
    throw notFound(`container: There is no container "${container}". Checks run in "${LOG_CONTAINER}"`);
  return readLog(host, await taskAskedFor(host, run, checkId));
});
