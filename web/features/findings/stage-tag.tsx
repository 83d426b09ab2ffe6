import { awaitsTriage, type Finding, isDismissed, isReported } from '#shared/domain/findings/finding.ts';
import { useProject } from '#web/api/project.ts';
import { ReviewTag } from '#web/components/findings/review-tag.tsx';
import { Tag } from '#web/ui/tag.tsx';
import { typeLabels } from './finding-values.ts';
import { isLibrary } from './views.ts';

/** Where a finding stands on its way into the report. */
export function StageTag({ finding }: { finding: Finding }) {
  const project = useProject();
  if (isLibrary(project) && !isDismissed(finding)) return null;
  if (finding.type !== 'finding' && finding.visible) return <Tag>{typeLabels[finding.type]}</Tag>;
  if (awaitsTriage(finding)) return <Tag color="transparent">To triage</Tag>;
  if (!isReported(finding)) return <Tag>{isDismissed(finding) ? 'Dismissed' : 'Not in report'}</Tag>;
  return <ReviewTag finding={finding} />;
}
