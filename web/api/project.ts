import { createContext, use } from 'react';
import { projectApi } from '#shared/contracts/project.ts';
import { may, type ProjectAction } from '#shared/domain/access.ts';
import type { Project } from '#shared/domain/project.ts';
import { useMe } from './people.ts';
import { setCached } from './queries.ts';

export const ProjectContext = createContext<Project | undefined>(undefined);

/** The project whose tab is open. */
export function useProject(): Project {
  const project = use(ProjectContext);
  if (!project) throw new Error('useProject needs a route under the project layout');
  return project;
}

/** Whether the user may do this on the open project. */
export const useMay = (action: ProjectAction) => may(useMe(), action, useProject());

/** Shows the project that a save returned. */
export function cacheProject(project: Project) {
  setCached(projectApi.get, { params: { pid: project.pid } }, project);
}
