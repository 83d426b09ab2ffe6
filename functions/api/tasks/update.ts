import { handle } from '#functions/middleware/endpoint.ts';
import { adoption } from '#functions/services/findings/adopt-findings.ts';
import { changed } from '#functions/services/tasks/jobs.ts';
import { commit, retrying } from '#functions/store/commit.ts';
import { readOutput } from '#functions/store/task-output.ts';
import { getTask, saveRun } from '#functions/store/tasks.ts';
import { taskApi } from '#shared/contracts/task.ts';
import { isSame } from '#shared/domain/common/merge.ts';
import { forbidden, invalid } from '#shared/domain/common/refusal.ts';

export const handler = handle(taskApi.update, ({ host, user, project, params, body }) =>
  retrying(async () => {
    const task = await getTask(host, params.tid);
    for (const field of ['status', 'results'] as const) {
      if (field in body && !isSame(body[field], task[field]))
        throw forbidden(`${field}: Only the runner writes this`);
    }
    if (body.adopted === undefined || body.adopted === task.adopted) return task;
    if (!body.adopted) throw invalid('adopted: Its findings are in the project now. Dismiss them there');
    if (task.status !== 'STOPPED') throw invalid('adopted: The task has no results');

    const { findings } = await readOutput(host, task);
    const adopted = changed(task, { adopted: true });
    await commit(host, [saveRun(adopted), ...(await adoption(host, project, task, findings, user.email))]);
    return adopted;
  }),
);
