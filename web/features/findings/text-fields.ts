import type { ProjectType } from '#shared/domain/project-options.ts';

/** A finding's long texts, in reading order. */
export const textFields = [
  'introduction',
  'description',
  'impact',
  'reproduce',
  'proofOfConcept',
  'recommendation',
  'alleviation',
  'notes',
] as const;
export type TextField = (typeof textFields)[number];

/** Those that the editor shows even when empty. The rest are a click away. */
export const usualTextFields = (type: ProjectType): TextField[] =>
  type === 'pentest'
    ? ['description', 'impact', 'reproduce', 'recommendation']
    : ['description', 'recommendation'];
