import { react } from '#functions/middleware/worker.ts';
import { changeJob, endJob } from '#functions/services/jobs.ts';
import { RunnerStateEvent } from '#shared/contracts/messages.ts';

function causeOf({ containers: [container] = [], stoppedReason }: RunnerStateEvent['detail']): string {
  const exit = container?.exitCode === undefined ? undefined : `exit code ${container.exitCode}`;
  const details = [container?.reason ?? stoppedReason, exit].filter(Boolean).join(', ');
  return `The runner stopped before this check was done${details ? ` (${details})` : ''}`;
}

/** The runner reports its own progress, so only its end matters here. Events may repeat or come late. */
export const handler = react(async (host, event) => {
  const { detail } = RunnerStateEvent.parse(event);
  const [jid, attempt] = detail.startedBy.split('/');
  if (!jid || detail.lastStatus !== 'STOPPED') return;
  await changeJob(host, jid, (job, tasks) =>
    job.attempt === Number(attempt) ? endJob(job, tasks, causeOf(detail)) : [],
  );
});
