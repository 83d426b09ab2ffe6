import { handle } from '#functions/middleware/endpoint.ts';
import { advance, changeJob, taskOfJob } from '#functions/services/tasks/jobs.ts';
import { enqueue } from '#functions/store/outbox.ts';
import { runnerApi } from '#shared/contracts/runner.ts';

export const handler = handle(
  runnerApi.status,
  async ({ host, job: caller, params: { tid }, body: { status, error } }) => {
    const { canceled = false } = await taskOfJob(host, caller, tid);
    await changeJob(host, caller.tid, (job, tasks) => {
      const task = tasks.find((candidate) => candidate.tid === tid);
      if (!task || job.tokenHash !== caller.tokenHash) return [];
      const moved = advance(task, status, status === 'FAILED' ? { error: error || 'The check failed' } : {});
      const ingest = moved.length > 0 && status === 'STOPPING' ? [enqueue('results', { tid })] : [];
      return [...advance(job, 'RUNNING'), ...moved, ...ingest];
    });
    return { canceled };
  },
);
