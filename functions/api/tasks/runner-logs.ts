import { handle } from '#functions/middleware/endpoint.ts';
import { taskOfJob } from '#functions/services/tasks/jobs.ts';
import { appendLog } from '#functions/store/task-output.ts';
import { runnerApi } from '#shared/contracts/runner.ts';

export const handler = handle(runnerApi.logs, async ({ host, job, params, body: { sequence, lines } }) => {
  await appendLog(host, await taskOfJob(host, job, params.tid), { attempt: job.attempt, sequence }, lines);
});
