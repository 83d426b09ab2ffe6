import { randomBytes } from 'node:crypto';
import { NoRoom } from '#functions/integrations/launcher.ts';
import { consume } from '#functions/middleware/worker.ts';
import { changed, changeJob, endJob } from '#functions/services/tasks/jobs.ts';
import { commit } from '#functions/store/commit.ts';
import { hashOf } from '#functions/store/rows.ts';
import { findJob, type StoredJob, saveRun, writePlannedTasks } from '#functions/store/tasks.ts';
import { workers } from '#shared/contracts/workers.ts';
import { invalid } from '#shared/domain/common/refusal.ts';

const MAX_WAIT_HOURS = 24;

export const handler = consume(workers.dispatchJob, {
  async work(host, { jid }) {
    const queued = await findJob(host, jid);
    if (queued?.status !== 'QUEUED') return;
    await writePlannedTasks(host, queued);

    // Each delivery has its own token, which voids the last. So of two runners launched, only one can report.
    const token = randomBytes(32).toString('base64url');
    const attempt = queued.attempt + 1;
    const tokens = { tokenHash: hashOf(token), ownTokenHash: undefined };
    await commit(host, [saveRun(changed(queued, { attempt, planned: undefined, ...tokens }))]);
    const record = (changes: (job: StoredJob) => Partial<StoredJob>) =>
      changeJob(host, jid, (job) =>
        job.attempt === attempt && job.tokenHash ? [saveRun(changed(job, changes(job)))] : [],
      );

    try {
      const handle = await host.launcher.launch({ launchId: `${jid}/${attempt}`, jid, token });
      await record(({ status }) => ({
        status: status === 'QUEUED' ? 'PROVISIONING' : status,
        handle,
        launched: Date.now(),
        waitingSince: undefined,
      }));
    } catch (error) {
      if (!(error instanceof NoRoom)) throw error;
      const { waitingSince = Date.now() } = queued;
      if (Date.now() - waitingSince > MAX_WAIT_HOURS * 3_600_000)
        throw invalid(`There was no room for ${MAX_WAIT_HOURS} hours. ${error.message}`);
      await record(() => ({ waitingSince, tokenHash: undefined }));
    }
  },

  giveUp: (host, { jid }, cause) =>
    changeJob(host, jid, (job, tasks) =>
      job.status === 'QUEUED' ? endJob(job, tasks, `The runner could not be started: ${cause}`) : [],
    ),
});
