import { type CheckId, checks } from '#shared/catalogue/checks.ts';
import { type Finding, type FindingFields, findingDefaults } from '#shared/domain/findings/finding.ts';
import type { CheckOutput, NotAnalysed, ToolFinding } from '#shared/domain/tasks/check-result.ts';
import type { Coverage } from '#shared/domain/tasks/coverage.ts';

/** A finding as a project would receive it, without what only a project can give it: ids, dates and reviews. */
export type RaisedFinding = FindingFields & ToolFinding & Pick<Finding, 'origin'>;

export interface CheckResult extends CheckOutput {
  checkId: CheckId;
  status: 'STOPPED' | 'FAILED';
  error?: string;
  findings: RaisedFinding[];
  notAnalysed: NotAnalysed[];
  coverage: Coverage;
}

export const raised = (finding: ToolFinding, checkId: CheckId): RaisedFinding => ({
  ...findingDefaults,
  ...finding,
  confidence: finding.confidence ?? checks[checkId].confidence ?? findingDefaults.confidence,
  visible: false,
  triage: { status: 'pending' },
  origin: { type: 'tool', toolId: checkId },
});
