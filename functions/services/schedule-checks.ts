import { randomUUID } from 'node:crypto';
import { enqueue } from '#functions/store/outbox.ts';
import { saveRun } from '#functions/store/tasks.ts';
import type { Owner } from '#shared/domain/engagement.ts';
import type { Source } from '#shared/domain/source.ts';
import type { Task, TaskRequest } from '#shared/domain/task.ts';

interface ScheduleRequest extends Owner {
  sources: Source[];
  taskRequests: TaskRequest[];
  /** A user's address, or "autorun". */
  creator: string;
}

/** A job with a task for each check, and the writes that queue it. */
export function newJob({ taskRequests, ...request }: ScheduleRequest) {
  const [jid, now] = [randomUUID(), Date.now()];
  const run = {
    ...request,
    status: 'QUEUED' as const,
    autorun: request.creator === 'autorun',
    requested: new Date(now).toISOString(),
    created: now,
    updated: now,
    rev: 1,
  };
  const tasks = taskRequests.map(
    ({ checkId, env = {}, autoadd = false }): Task => ({
      ...run,
      kind: 'task',
      tid: randomUUID(),
      jid,
      checkId,
      env,
      // A quote has no findings to add them to.
      autoadd: autoadd && !request.qid,
      adopted: false,
    }),
  );
  const job = saveRun({ ...run, kind: 'JOB', tid: jid, tids: tasks.map(({ tid }) => tid), attempt: 0 });
  return { tasks, writes: [job, ...tasks.map(saveRun), enqueue('checks', { jid })] };
}
