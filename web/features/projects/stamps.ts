import { keysOf } from '#shared/domain/common/fields.ts';
import type { Project } from '#shared/domain/projects/project.ts';
import { projectStatuses } from '#shared/domain/projects/project-status.ts';

/** When the project first, and last, reached each status; oldest first. `pending` may be a flag instead. */
export const stampsOf = (project: Project) =>
  keysOf(projectStatuses)
    .flatMap((status) =>
      [project[status], project[`${status}_latest`]].flatMap((at) =>
        typeof at === 'number' ? { status, at } : [],
      ),
    )
    .sort((a, b) => a.at - b.at);
