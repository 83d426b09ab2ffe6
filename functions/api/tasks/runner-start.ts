import { handle } from '#functions/middleware/endpoint.ts';
import { changed, changeJob } from '#functions/services/tasks/jobs.ts';
import { hashOf } from '#functions/store/rows.ts';
import { saveRun } from '#functions/store/tasks.ts';
import { runnerApi } from '#shared/contracts/runner.ts';
import { unauthenticated } from '#shared/domain/common/refusal.ts';

/** The runner makes the new token, so that it can repeat the call after a lost reply and nobody else can. */
export const handler = handle(runnerApi.start, ({ host, job: { tid, tokenHash }, body }) =>
  changeJob(host, tid, (job) => {
    const ownTokenHash = hashOf(body.token);
    if (job.ownTokenHash === ownTokenHash) return [];
    if (job.ownTokenHash || job.tokenHash !== tokenHash) throw unauthenticated('This token has been used');
    return [saveRun(changed(job, { ownTokenHash }))];
  }),
);
