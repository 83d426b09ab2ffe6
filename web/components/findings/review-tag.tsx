import { type Finding, type ReviewStatus, reviewStatuses } from '#shared/domain/findings/finding.ts';
import { overallReview } from '#shared/domain/findings/review.ts';
import { useProject } from '#web/api/project.ts';
import { Tag } from '#web/ui/tag.tsx';

const colors = { approved: 'green', disputed: 'orange', rejected: 'red' };

export function VerdictTag({ status }: { status: ReviewStatus }) {
  return <Tag color={colors[status]}>{reviewStatuses[status].label}</Tag>;
}

/** A finding's review as a whole. */
export function ReviewTag({ finding }: { finding: Finding }) {
  const review = overallReview(finding, useProject());
  return review ? <VerdictTag status={review} /> : <Tag color="transparent">Awaiting review</Tag>;
}
