import type { Host } from '#functions/integrations/host.ts';
import { commit, retrying, type Write } from '#functions/store/commit.ts';
import { enqueue } from '#functions/store/outbox.ts';
import { hashOf } from '#functions/store/rows.ts';
import { findJob, getTask, type StoredJob, saveRun, tasksOfJob } from '#functions/store/tasks.ts';
import { forbidden, invalid, notFound, unauthenticated } from '#shared/domain/common/refusal.ts';
import { advances, isFinished, type Task, type TaskStatus } from '#shared/domain/tasks/task.ts';

/** The next revision of a task or job. */
export const changed = <Run extends Task | StoredJob>(run: Run, changes: Partial<Run>): Run => ({
  ...run,
  ...changes,
  updated: Date.now(),
  rev: run.rev + 1,
});

/** The write that moves a task or job to `status`. There is none if it has already got that far. */
export function advance(run: Task | StoredJob, status: TaskStatus, changes: Partial<Task> = {}): Write[] {
  if (!advances(run.status, status)) return [];
  const stamp = isFinished({ status })
    ? { finished: Date.now() }
    : status === 'RUNNING' && { started: Date.now() };
  return [saveRun(changed(run, { ...changes, ...stamp, status }))];
}

/** The job whose runner holds `token`: as the one that it was launched with, or as its own. */
export async function jobOfToken(
  host: Host,
  jid: string,
  token: string | undefined,
  as: 'tokenHash' | 'ownTokenHash',
): Promise<StoredJob> {
  const job = token && (await findJob(host, jid));
  if (job && !isFinished(job) && job[as] === hashOf(token)) return job;
  throw unauthenticated('This takes the token of a running job');
}

export async function taskOfJob(host: Host, job: StoredJob, tid: string): Promise<Task> {
  if (!job.tids.includes(tid)) throw forbidden('This task belongs to another job');
  return getTask(host, tid);
}

/** Whether the task still needs its runner. From STOPPING on, its results are with the server. */
export const needsRunner = (task: Task) => advances(task.status, 'STOPPING');

/** Ends a job, and fails with `cause` each task that its runner left undone. */
export function endJob(job: StoredJob, tasks: Task[], cause: string): Write[] {
  const undone = tasks.filter(needsRunner);
  return [
    ...(undone.length > 0 ? advance(job, 'FAILED', { error: cause }) : advance(job, 'STOPPED')),
    ...undone.flatMap((task) => advance(task, 'FAILED', { error: cause })),
  ];
}

export const MAX_RUNNERS = 3;

export const mayRelaunch = ({ replaced = 0 }: StoredJob) => replaced + 1 < MAX_RUNNERS;

/** Queues a job again, for a new runner to take the tasks that the last one left. */
export function relaunch(job: StoredJob, undone: Task[]): Write[] {
  const queued = { status: 'QUEUED', started: undefined } as const;
  const withoutRunner = {
    tokenHash: undefined,
    ownTokenHash: undefined,
    handle: undefined,
    launched: undefined,
  };
  return [
    saveRun(changed(job, { ...queued, ...withoutRunner, replaced: (job.replaced ?? 0) + 1 })),
    ...undone.map((task) => saveRun(changed(task, queued))),
    enqueue('checks', { jid: job.tid }),
  ];
}

export const tasksOfRun = async (host: Host, run: Task | StoredJob) =>
  run.kind === 'JOB' ? tasksOfJob(host, run) : [await getTask(host, run.tid)];

/** The task that a call names: by its own id, or by its job's and its check's. */
export async function taskAskedFor(host: Host, run: Task | StoredJob, checkId?: string): Promise<Task> {
  const tasks = run.kind === 'JOB' ? await tasksOfJob(host, run) : [run];
  if (!checkId && tasks.length > 1) throw invalid('checkId: Required, since this job has several checks');
  const task = tasks.find((each) => !checkId || each.checkId === checkId);
  if (!task) throw notFound(`checkId: ${run.tid} has no check "${checkId}"`);
  return task;
}

/** Commits what `decide` makes of a job and its tasks, unless the job is over or gone. */
export const changeJob = (host: Host, jid: string, decide: (job: StoredJob, tasks: Task[]) => Write[]) =>
  retrying(async () => {
    const job = await findJob(host, jid);
    if (job && !isFinished(job)) await commit(host, decide(job, await tasksOfJob(host, job)));
  });
