import { handle } from '#functions/middleware/endpoint.ts';
import { needsRunner, taskOfJob } from '#functions/services/tasks/jobs.ts';
import { uploadKey } from '#functions/store/task-output.ts';
import { runnerApi } from '#shared/contracts/runner.ts';
import { conflict } from '#shared/domain/common/refusal.ts';

export const handler = handle(runnerApi.resultUrl, async ({ host, job, params, body }) => {
  const task = await taskOfJob(host, job, params.tid);
  if (!needsRunner(task)) throw conflict('This task has ended');
  return { url: await host.blobs.uploadUrl('results', uploadKey(task), body.size) };
});
