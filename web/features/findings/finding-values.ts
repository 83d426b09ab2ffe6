import type { z } from 'zod';
import { findingFields } from '#shared/domain/finding.ts';

/** What the editor holds. The rest of a finding changes through triage, deletion or the server's rules. */
export const FindingValues = findingFields.omit({
  type: true,
  deleted: true,
  triage: true,
  violations: true,
  split: true,
  public: true,
});
export type FindingValues = z.infer<typeof FindingValues>;
