import type { Finding, ReviewStatus } from './finding.ts';

type Reviewed = Pick<Finding, 'review' | 'creator'>;

/**
 * A finding's review as a whole, or undefined while it awaits one. Passing `strictFor`, the project's
 * reviewers, asks for the approval of each of them but the author; otherwise any approval will do.
 */
export function overallReview(
  finding: Reviewed,
  strictFor: readonly string[] = [],
): ReviewStatus | undefined {
  const verdicts = Object.values(finding.review).map((review) => review.status);
  if (verdicts.includes('rejected')) return 'rejected';
  if (verdicts.includes('disputed')) return 'disputed';
  const outstanding = strictFor.filter(
    (reviewer) => reviewer !== finding.creator && !finding.review[reviewer],
  );
  return verdicts.length > 0 && outstanding.length === 0 ? 'approved' : undefined;
}
