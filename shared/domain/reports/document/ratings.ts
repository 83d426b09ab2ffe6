import { keysOf } from '#shared/domain/common/fields.ts';
import { type FindingStatus, findingStatuses } from '#shared/domain/findings/finding.ts';
import { type Severity, severities, severitiesFor } from '#shared/domain/findings/severity.ts';
import type { ProjectType } from '#shared/domain/projects/project-options.ts';
import type { Run } from './model.ts';
import { severityColors, statusColors } from './theme.ts';

/** How a severity or status is shown. */
export interface Rating {
  label: string;
  color: string;
}

export const severityRating = (severity: Severity | null): Rating => ({
  label: severity ? severities[severity].label : 'Unrated',
  color: severityColors[severity ?? 'unrated'],
});

export const statusRating = (status: FindingStatus): Rating => ({
  label: findingStatuses[status].label,
  color: statusColors[status],
});

export const badge = ({ label, color }: Rating): Run[] => [{ text: label, swatch: color }];

/** From resolved to pending. */
export const statusOrder = keysOf(findingStatuses).reverse();

/** The project's scale, and any other severity that a finding has. Discussion is rare, so it shows only if used. */
export function severityScale(type: ProjectType, findings: readonly { severity: Severity | null }[]) {
  const usual = severitiesFor(type).filter(
    (severity) => severity !== 'discussion' && severity !== 'optimization',
  );
  const shown = new Set([...usual, ...findings.map(({ severity }) => severity)]);
  return [...keysOf(severities), null].filter((severity) => shown.has(severity));
}
