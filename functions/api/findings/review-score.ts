import { handle } from '#functions/middleware/endpoint.ts';
import { reviewStanding } from '#functions/services/findings/review-score.ts';
import { reviewApi } from '#shared/contracts/review.ts';

export const handler = handle(reviewApi.score, ({ host, project }) => reviewStanding(host, project));
