import { keysOf } from '#shared/domain/common/fields.ts';
import type { Project } from '#shared/domain/projects/project.ts';
import { optionLabel, type ProjectType, projectTypes } from '#shared/domain/projects/project-options.ts';
import { paths } from '#web/components/navigation/paths.ts';
import type { Option } from '#web/ui/inputs.tsx';

/** What people call a project, and so the list that it is on. Audits and pentests share one. */
export type Variety = 'project' | 'incident' | 'template';

export function varietyOf({ kind, type }: Pick<Project, 'kind' | 'type'>): Variety {
  if (kind === 'template') return 'template';
  return type === 'incident' ? 'incident' : 'project';
}

export const lists = {
  project: { label: 'Projects', to: paths.projects },
  incident: { label: 'Incidents', to: paths.incidents },
  template: { label: 'Templates', to: paths.templates },
};

/** "Audit" for "Audit Project". */
export const shortTypeLabel = (type: ProjectType) => projectTypes[type].label.replace(' Project', '');

export const typeOptions = (variety: Variety): Option[] =>
  keysOf(projectTypes)
    .filter((type) => type !== 'incident' || variety === 'template')
    .map((value) => ({ value, label: shortTypeLabel(value) }));

export const labelled = (values: readonly string[]): Option[] =>
  values.map((value) => ({ value, label: optionLabel(value) }));
