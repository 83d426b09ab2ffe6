import type { Host } from '#functions/integrations/host.ts';
import { notFound } from '#shared/domain/common/refusal.ts';
import { isFinished, type Job, type Task } from '#shared/domain/tasks/task.ts';
import { allOf, entity } from './entity.ts';
import { projectPartition } from './partitions.ts';
import { sortable } from './rows.ts';

/** The runner that a job has at present. A new launch supersedes the one before, whose token then fails. */
export interface StoredJob extends Job {
  /** Counts every launch, also one that failed to start a runner. */
  attempt: number;
  /** How many of its runners have died or vanished, and been replaced. */
  replaced?: number;
  /** Its tasks, until it is dispatched and they are sure to have rows of their own. */
  planned?: Task[];
  /** Of the token that its runner was launched with, and of the one that the runner exchanged it for. */
  tokenHash?: string;
  ownTokenHash?: string;
  /** Since when there has been no room for its runner. The watchdog offers it again each minute. */
  waitingSince?: number;
  handle?: string;
  launched?: number;
}

export const taskPartition = (tid: string) => `task#${tid}`;

const runs = entity<Task | StoredJob, 'tid'>({
  table: 'tasks',
  key: ({ tid }) => ({ pk: taskPartition(tid), sk: 'task' }),
  indexes: (run) => ({
    gsi1: { pk: projectPartition(run.pid), sk: `${run.kind}#${sortable(run.created)}#${run.tid}` },
    gsi2: run.kind === 'JOB' && !isFinished(run) ? { pk: 'open-jobs', sk: run.tid } : undefined,
  }),
});

export const saveRun = runs.save;

export const writePlannedTasks = (host: Host, { planned = [] }: StoredJob) => runs.addMissing(host, planned);

/** A task or a job. */
export const findRun = (host: Host, tid: string) => runs.get(host, { tid });

export async function getTask(host: Host, tid: string): Promise<Task> {
  const run = await findRun(host, tid);
  if (run?.kind !== 'task') throw notFound(`There is no task ${tid}`);
  return run;
}

export async function findJob(host: Host, jid: string): Promise<StoredJob | undefined> {
  const run = await findRun(host, jid);
  return run?.kind === 'JOB' ? run : undefined;
}

export const getTasks = async (host: Host, tids: readonly string[]): Promise<Task[]> =>
  (
    await runs.getMany(
      host,
      tids.map((tid) => ({ tid })),
    )
  ).filter((run) => run.kind === 'task');

export const tasksOfJob = (host: Host, job: Job) => getTasks(host, job.tids);

/** A project's tasks, or its jobs, newest first. */
export const runsOf = (host: Host, pid: string, kind: 'task' | 'JOB') =>
  runs.list(host, { pk: projectPartition(pid), prefix: `${kind}#`, index: 'gsi1', descending: true });

export const openJobIds = async (host: Host) =>
  (await allOf(runs.list(host, { pk: 'open-jobs', index: 'gsi2' }))).map(({ tid }) => tid);
