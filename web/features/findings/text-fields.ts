import type { ProjectType } from '#shared/domain/projects/project-options.ts';

/** A finding's long texts, in reading order. */
export const textFields = [
  'introduction',
  'description',
  'impact',
  'reproduce',
  'proofOfConcept',
  'recommendation',
  'alleviation',
  'context',
  'notes',
] as const;
export type TextField = (typeof textFields)[number];

export const isInternal = (field: TextField) => field === 'context' || field === 'notes';

/** Those that the editor shows even when empty. The rest are a click away. */
export const usualFields = (type: ProjectType) =>
  type === 'pentest'
    ? ['description', 'impact', 'reproduce', 'recommendation', 'cvss', 'cwe']
    : ['description', 'recommendation'];
