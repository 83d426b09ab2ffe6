import { type Severity, severities } from '#shared/domain/findings/severity.ts';
import { Tag } from '#web/ui/tag.tsx';

export function SeverityTag({ severity }: { severity: Severity | null }) {
  return <Tag color={severity ?? 'transparent'}>{severity ? severities[severity].label : 'Unrated'}</Tag>;
}
