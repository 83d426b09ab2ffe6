import { handle } from '#functions/middleware/endpoint.ts';
import { advance, changeJob, needsRunner, tasksOfRun } from '#functions/services/tasks/jobs.ts';
import { logged } from '#functions/store/activity.ts';
import { taskApi } from '#shared/contracts/task.ts';
import { conflict } from '#shared/domain/common/refusal.ts';

/** The runner learns of it from its next report, or from its token's end if it has nothing left to do. */
export const handler = handle(taskApi.cancel, async ({ host, user, run }) => {
  const error = `Canceled by ${user.name}`;
  await changeJob(host, run.kind === 'task' ? run.jid : run.tid, (job, tasks) => {
    const undone = tasks.filter(needsRunner);
    const chosen = undone.filter(({ tid }) => run.kind === 'JOB' || tid === run.tid);
    if (chosen.length === 0) return [];
    const title = chosen.map(({ checkId }) => checkId).join(', ');
    return [
      ...chosen.flatMap((task) => advance(task, 'FAILED', { error, canceled: true })),
      ...(chosen.length === undone.length ? advance(job, 'FAILED', { error }) : []),
      logged({ pid: run.pid, qid: run.qid, user: user.email, type: 'task', action: 'delete', title }),
    ];
  });
  const tasks = await tasksOfRun(host, run);
  if (!tasks.some(({ canceled }) => canceled)) throw conflict('It has ended already');
  return tasks;
});
