import {
  awaitsTriage,
  type Finding,
  isDismissed,
  isReported,
  type ReviewStatus,
  reviewStatuses,
} from '#shared/domain/findings/finding.ts';
import { overallReview } from '#shared/domain/findings/review.ts';
import { useProject } from '#web/api/project.ts';
import { Tag } from '#web/ui/tag.tsx';
import { typeLabels } from './finding-values.ts';
import { isLibrary } from './views.ts';

const colors = { approved: 'green', disputed: 'orange', rejected: 'red' };

export function VerdictTag({ status }: { status: ReviewStatus }) {
  return <Tag color={colors[status]}>{reviewStatuses[status].label}</Tag>;
}

/** Where a finding stands on its way into the report. */
export function StageTag({ finding }: { finding: Finding }) {
  const project = useProject();
  const review = overallReview(finding, project.reviewer);
  if (isLibrary(project) && !isDismissed(finding)) return null;
  if (finding.type !== 'finding' && finding.visible) return <Tag>{typeLabels[finding.type]}</Tag>;
  if (awaitsTriage(finding)) return <Tag color="transparent">To triage</Tag>;
  if (!isReported(finding)) return <Tag>{isDismissed(finding) ? 'Dismissed' : 'Not in report'}</Tag>;
  return review ? <VerdictTag status={review} /> : <Tag color="transparent">Awaiting review</Tag>;
}
