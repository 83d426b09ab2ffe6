import { randomUUID } from 'node:crypto';
import type { Write } from '#functions/store/commit.ts';
import { enqueue } from '#functions/store/outbox.ts';
import { type StoredJob, saveRun, writePlannedTasks } from '#functions/store/tasks.ts';
import { checks, isCheckId, placeOf } from '#shared/catalogue/checks.ts';
import type { Owner } from '#shared/domain/projects/engagement.ts';
import type { Source } from '#shared/domain/sources/source.ts';
import type { Task, TaskRequest } from '#shared/domain/tasks/task.ts';

interface ScheduleRequest extends Owner {
  sources: Source[];
  taskRequests: TaskRequest[];
  /** A user's address, or "autorun". */
  creator: string;
}

/** The writes that queue one job. Its row holds its tasks, so that a save of many sources fits a transaction. */
function queueing(job: StoredJob): Write[] {
  return [
    { ...saveRun(job), afterCommit: (host) => writePlannedTasks(host, job) },
    enqueue('checks', { jid: job.tid }),
  ];
}

const buildsCode = (checkId: string) => isCheckId(checkId) && checks[checkId].buildsCode === true;

/** A task for each check, and the writes that queue them: in one job, or two if some build the client's code. */
export function newJobs({ taskRequests, ...request }: ScheduleRequest) {
  const [reading, building, now] = [randomUUID(), randomUUID(), Date.now()];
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
      jid: buildsCode(checkId) ? building : reading,
      checkId,
      env,
      // A quote has no findings to add them to.
      autoadd: autoadd && !request.qid,
      adopted: false,
    }),
  );
  const writes = [reading, building].flatMap((jid) => {
    const planned = tasks
      .filter((task) => task.jid === jid)
      .sort((a, b) => placeOf(a.checkId) - placeOf(b.checkId));
    const tids = planned.map(({ tid }) => tid);
    return tids.length > 0 ? queueing({ ...run, kind: 'JOB', tid: jid, tids, planned, attempt: 0 }) : [];
  });
  return { tasks, writes };
}
