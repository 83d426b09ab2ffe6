import { z } from 'zod';
import { keysOf } from '#shared/domain/common/fields.ts';
import { ReviewScore, reviewCategories } from '#shared/domain/findings/review-score.ts';
import { endpoint } from './endpoint.ts';
import { edits, enqueues, logs, notifies } from './grants.ts';

const ReviewRequest = z.object({ requestedBy: z.string(), requested: z.int() });

export const ReviewStanding = ReviewScore.extend({
  /** Null until review has been requested. */
  request: ReviewRequest.nullable(),
  auditors: z.array(ReviewScore.extend({ email: z.string() })),
  /** Each scored finding's category, by fid. */
  categories: z.record(z.string(), z.enum(keysOf(reviewCategories))),
});
export type ReviewStanding = z.infer<typeof ReviewStanding>;

export const reviewApi = {
  request: endpoint({
    id: 'review/request',
    summary:
      'Request review. Reported findings not yet in the baseline of the score join it as they are now, and those with changes requested go back to their reviewers',
    method: 'POST',
    path: '/api/finding/{pid}/review/request',
    access: 'project:author',
    response: ReviewRequest,
    grants: [...edits('projects-findings'), logs, ...notifies, ...enqueues('stats')],
  }),
  score: endpoint({
    id: 'review/score',
    summary: 'Get the review-quality score, for the project and for each auditor',
    method: 'GET',
    path: '/api/finding/{pid}/review/score',
    access: 'project:view',
    response: ReviewStanding,
    grants: ['read:projects-findings', 'read:projects-changelogs'],
  }),
};
