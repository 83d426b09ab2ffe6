import { react } from '#functions/middleware/worker.ts';
import {
  advance,
  changeJob,
  endJob,
  mayRelaunch,
  needsRunner,
  relaunch,
} from '#functions/services/tasks/jobs.ts';
import type { Write } from '#functions/store/commit.ts';
import type { StoredJob } from '#functions/store/tasks.ts';
import { RunnerStateEvent } from '#shared/contracts/messages.ts';
import type { Task } from '#shared/domain/tasks/task.ts';

function causeOf({ containers: [container] = [], stoppedReason }: RunnerStateEvent['detail']): string {
  const exit = container?.exitCode === undefined ? undefined : `exit code ${container.exitCode}`;
  const details = [container?.reason ?? stoppedReason, exit].filter(Boolean).join(', ');
  return `The runner stopped before this check was done${details ? ` (${details})` : ''}`;
}

/** The check that was running may be what killed the runner. Those behind it get a new one. */
function afterStop(job: StoredJob, tasks: Task[], cause: string): Write[] {
  const undone = tasks.filter(needsRunner);
  const waiting = undone.filter(({ status }) => status === 'QUEUED');
  const begun = undone.filter(({ status }) => status !== 'QUEUED');
  if (begun.length === 0 || waiting.length === 0 || !mayRelaunch(job)) return endJob(job, tasks, cause);
  return [...begun.flatMap((task) => advance(task, 'FAILED', { error: cause })), ...relaunch(job, waiting)];
}

/** The runner reports its own progress, so only its end matters here. Events may repeat or come late. */
export const handler = react(async (host, event) => {
  const { detail } = RunnerStateEvent.parse(event);
  const [jid, attempt] = detail.startedBy.split('/');
  if (!jid || detail.lastStatus !== 'STOPPED') return;
  await changeJob(host, jid, (job, tasks) =>
    // Without a token, the job is waiting for its next runner, and this is old news.
    job.attempt === Number(attempt) && job.tokenHash ? afterStop(job, tasks, causeOf(detail)) : [],
  );
});
