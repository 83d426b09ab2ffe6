import type { z } from 'zod';
import { findingFields } from './finding.ts';

/** What goes into the library and comes out of it. Parsing drops locations, status and all that is internal. */
export const Preset = findingFields.pick({
  title: true,
  category: true,
  severity: true,
  confidence: true,
  introduction: true,
  description: true,
  impact: true,
  reproduce: true,
  proofOfConcept: true,
  recommendation: true,
  references: true,
  cwe: true,
  cvss: true,
});
export type Preset = z.infer<typeof Preset>;

export const presetTexts = [
  'introduction',
  'description',
  'impact',
  'reproduce',
  'proofOfConcept',
  'recommendation',
] as const;
