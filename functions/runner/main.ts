// The runner: one job, from launch to exit. Exiting ends its children and removes the client's code.
import { exitOnSignals } from '#functions/engines/toolchain/process.ts';
import { RunnerEnvironment } from '#shared/contracts/runner.ts';
import { messageOf } from '#shared/domain/common/refusal.ts';
import { runJob } from './job.ts';
import { jobApi } from './job-api.ts';

function fail(reason: string): never {
  console.error(reason);
  process.exit(1);
}

exitOnSignals();
process.on('disconnect', () => process.exit(1));
// The launcher may have gone while this program was loading.
if (process.connected === false) process.exit(1);

const environment = RunnerEnvironment.safeParse(process.env);
if (!environment.success)
  fail(`The runner needs ${environment.error.issues.map(({ path }) => path).join(', ')}`);

try {
  await runJob(jobApi(environment.data, (reason) => fail(`The job's token was refused: ${reason}`)));
} catch (error) {
  fail(`The job could not be finished: ${messageOf(error)}`);
}
process.exit(0);
