import type { z } from 'zod';
import { line } from '#shared/domain/common/fields.ts';
import { findingFields } from '#shared/domain/findings/finding.ts';

/** What the editor holds. The rest of a finding changes through triage, merging or deletion. */
export const FindingValues = findingFields
  .omit({ poc: true, deleted: true, triage: true, duplicateOf: true })
  .extend({
    violations: findingFields.shape.violations.refine(
      (reasons) => Object.values(reasons).every((reason) => reason.trim()),
      'Give the reason, or remove the exception',
    ),
    reason: line(2000).optional(),
  });
export type FindingValues = z.infer<typeof FindingValues>;

export const typeLabels: Record<FindingValues['type'], string> = {
  finding: 'Finding',
  note: 'Note',
  incident: 'Incident',
  preset: 'Preset',
};
