import { handle } from '#functions/middleware/endpoint.ts';
import { tasksOfRun } from '#functions/services/tasks/jobs.ts';
import { queueChecks } from '#functions/services/tasks/queue-checks.ts';
import { taskApi } from '#shared/contracts/task.ts';
import { conflict } from '#shared/domain/common/refusal.ts';
import { isFinished } from '#shared/domain/tasks/task.ts';

export const handler = handle(taskApi.retry, async ({ host, user, engagement, run }) => {
  const again = (await tasksOfRun(host, run)).filter((task) =>
    run.kind === 'JOB' ? task.status === 'FAILED' : isFinished(task),
  );
  if (again.length === 0)
    throw conflict(run.kind === 'JOB' ? 'No task of this job has failed' : 'The task is still in progress');
  return queueChecks(host, user, engagement, { sources: run.sources, taskRequests: again });
});
