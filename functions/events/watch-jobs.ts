import type { Host } from '#functions/integrations/host.ts';
import { react } from '#functions/middleware/worker.ts';
import {
  changeJob,
  endJob,
  MAX_RUNNERS,
  mayRelaunch,
  needsRunner,
  relaunch,
} from '#functions/services/tasks/jobs.ts';
import { commit, type Write } from '#functions/store/commit.ts';
import { enqueue } from '#functions/store/outbox.ts';
import { findJob, openJobIds, type StoredJob } from '#functions/store/tasks.ts';
import type { Task } from '#shared/domain/tasks/task.ts';

/** Time for the launcher to learn of a runner, or for the event of its end to arrive. */
const GRACE_MS = 15_000;
const TIME_LIMIT_HOURS = 3;

/** A runner vanished without a word, as when its machine restarts. A new one takes what it left. */
function replace(job: StoredJob, tasks: Task[]): Write[] {
  const undone = tasks.filter(needsRunner);
  return undone.length > 0 && mayRelaunch(job)
    ? relaunch(job, undone)
    : endJob(job, tasks, `The runner was lost ${MAX_RUNNERS} times`);
}

async function watch(
  host: Host,
  { tid, status, attempt, handle, launched, updated, waitingSince }: StoredJob,
): Promise<void> {
  const age = Date.now() - (launched ?? updated);
  if (age < GRACE_MS) return;
  if (status === 'QUEUED') return waitingSince ? commit(host, [enqueue('checks', { jid: tid })]) : undefined;
  const settle = (decide: typeof replace) =>
    changeJob(host, tid, (job, tasks) =>
      job.attempt === attempt && job.status !== 'QUEUED' ? decide(job, tasks) : [],
    );

  if (!handle || !(await host.launcher.isAlive(handle))) return settle(replace);
  if (age > TIME_LIMIT_HOURS * 3_600_000) {
    const cause = `The job passed its limit of ${TIME_LIMIT_HOURS} hours`;
    await settle((job, tasks) => endJob(job, tasks, cause));
    await host.launcher.stop(handle, cause);
  }
}

export const handler = react(async (host) => {
  for (const jid of await openJobIds(host)) {
    const job = await findJob(host, jid);
    if (job) await watch(host, job);
  }
});
