import { handle } from '#functions/middleware/endpoint.ts';
import { tasksOfRun } from '#functions/services/jobs.ts';
import { queueChecks } from '#functions/services/queue-checks.ts';
import { taskApi } from '#shared/contracts/task.ts';
import { conflict } from '#shared/domain/refusal.ts';
import { isFinished } from '#shared/domain/task.ts';

export const handler = handle(taskApi.retry, async ({ host, user, engagement, run }) => {
  const again = (await tasksOfRun(host, run)).filter((task) =>
    run.kind === 'JOB' ? task.status === 'FAILED' : isFinished(task),
  );
  if (again.length === 0)
    throw conflict(run.kind === 'JOB' ? 'No task of this job has failed' : 'The task is still in progress');
  return queueChecks(host, user, engagement, { sources: run.sources, taskRequests: again });
});
