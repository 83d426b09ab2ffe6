import { handle } from '#functions/middleware/endpoint.ts';
import { changed, tasksOfRun } from '#functions/services/tasks/jobs.ts';
import { queueChecks } from '#functions/services/tasks/queue-checks.ts';
import { retrying } from '#functions/store/commit.ts';
import { getTasks, saveRun } from '#functions/store/tasks.ts';
import { taskApi } from '#shared/contracts/task.ts';
import { conflict } from '#shared/domain/common/refusal.ts';
import { isFinished } from '#shared/domain/tasks/task.ts';

export const handler = handle(taskApi.retry, ({ host, user, engagement, run }) =>
  retrying(async () => {
    const ended = (await tasksOfRun(host, run)).filter((task) =>
      run.kind === 'JOB' ? task.status === 'FAILED' : isFinished(task),
    );
    if (ended.length === 0)
      throw conflict(run.kind === 'JOB' ? 'No task of this job has failed' : 'The task is still in progress');

    // A second press, or a colleague's, gets the retry that is under way.
    const retries = await getTasks(
      host,
      ended.flatMap(({ retriedAs }) => retriedAs ?? []),
    );
    const underWay = retries.filter((task) => !isFinished(task));
    const again = ended.filter(({ retriedAs }) => !underWay.some(({ tid }) => tid === retriedAs));
    if (again.length === 0) return underWay;
    return queueChecks(host, user, engagement, { sources: run.sources, taskRequests: again }, (queued) => [
      // A job's tasks usually get their rows after the commit, which would be too late for a second press.
      ...queued.map(saveRun),
      ...again.map((task, index) => saveRun(changed(task, { retriedAs: queued[index]?.tid }))),
    ]);
  }),
);
