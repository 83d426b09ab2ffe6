import { handle } from '#functions/middleware/endpoint.ts';
import { returnToObjectors } from '#functions/services/findings/review-again.ts';
import { notify } from '#functions/services/notifications/notify.ts';
import { recount } from '#functions/services/stats/recount.ts';
import { logged } from '#functions/store/activity.ts';
import { commit, retrying } from '#functions/store/commit.ts';
import { allOf } from '#functions/store/entity.ts';
import { findingsOf, reviewBaselines } from '#functions/store/findings.ts';
import { reviewApi } from '#shared/contracts/review.ts';
import { countOf } from '#shared/domain/common/format.ts';
import { invalid } from '#shared/domain/common/refusal.ts';
import { isReported } from '#shared/domain/findings/finding.ts';
import { reviewRequestNotice } from '#shared/domain/notifications/notices.ts';

export const handler = handle(reviewApi.request, ({ host, user, project }) =>
  retrying(async () => {
    const { pid, reviewer } = project;
    if (reviewer.length === 0) throw invalid('reviewer: The project has no reviewer to ask');
    const baseline = await reviewBaselines.get(host, pid);
    const reported = (await allOf(findingsOf(host, pid))).filter(isReported);
    await returnToObjectors(host, reported);
    const time = Date.now();

    // Asking again only adds to the baseline. Were it replaced, a second request would wipe out the review's verdict.
    const known = new Set(baseline.submitted.map(({ fid }) => fid));
    const added = reported.filter(({ fid, creator }) => !known.has(fid) && !reviewer.includes(creator));
    const submitted = [
      ...baseline.submitted,
      ...added.map(({ fid, severity, rev }) => ({ fid, severity, rev, time })),
    ];
    const request = { requestedBy: user.email, requested: time };
    await commit(host, [
      reviewBaselines.change(baseline, { request, submitted, start: baseline.start || time }),
      recount.project(pid),
      ...notify(reviewRequestNotice(project, reported.length, user.email)),
      logged({
        pid,
        user: user.email,
        type: 'finding',
        action: 'request-review',
        title: countOf(reported.length, 'finding'),
      }),
    ]);
    return request;
  }),
);
