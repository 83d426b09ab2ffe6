import { randomBytes } from 'node:crypto';
import { consume } from '#functions/middleware/worker.ts';
import { changed, changeJob, endJob } from '#functions/services/tasks/jobs.ts';
import { commit } from '#functions/store/commit.ts';
import { hashOf } from '#functions/store/rows.ts';
import { findJob, saveRun, writePlannedTasks } from '#functions/store/tasks.ts';
import { workers } from '#shared/contracts/workers.ts';

export const handler = consume(workers.dispatchJob, {
  async work(host, { jid }) {
    const queued = await findJob(host, jid);
    if (queued?.status !== 'QUEUED') return;
    await writePlannedTasks(host, queued);

    // Each delivery has its own token, which voids the last. So of two runners launched, only one can report.
    const token = randomBytes(32).toString('base64url');
    const attempt = queued.attempt + 1;
    await commit(host, [saveRun(changed(queued, { attempt, planned: undefined, tokenHash: hashOf(token) }))]);
    const handle = await host.launcher.launch({ launchId: `${jid}/${attempt}`, jid, token });

    await changeJob(host, jid, (job) => {
      const status = job.status === 'QUEUED' ? 'PROVISIONING' : job.status;
      return job.attempt === attempt && job.tokenHash
        ? [saveRun(changed(job, { status, handle, launched: Date.now() }))]
        : [];
    });
  },

  giveUp: (host, { jid }, cause) =>
    changeJob(host, jid, (job, tasks) =>
      job.status === 'QUEUED' ? endJob(job, tasks, `The runner could not be started: ${cause}`) : [],
    ),
});
