import { activityApi } from '#shared/contracts/activity.ts';
import { findingApi } from '#shared/contracts/finding.ts';
import { type ProjectPatch, projectApi } from '#shared/contracts/project.ts';
import { reportApi } from '#shared/contracts/report.ts';
import { scopeApi } from '#shared/contracts/source.ts';
import { taskApi } from '#shared/contracts/task.ts';
import { namesFrom, plain, projectWording, type Wording } from '#shared/domain/activity/change-values.ts';
import { type Project, projectLabels } from '#shared/domain/projects/project.ts';
import { api } from './client.ts';
import { useNameOf } from './people.ts';
import { cacheProject, useProject } from './project.ts';
import { useSave } from './save.ts';

/** The outcomes of any change to a project. Sources decide its scope and checks, and templates add to it. */
export const projectUpdate = {
  success: 'Project Updated',
  failure: 'Project Update Failed',
  onSuccess: cacheProject,
  invalidates: [
    projectApi.list,
    projectApi.check,
    activityApi.ofProject,
    scopeApi.list,
    taskApi.list,
    findingApi.list,
    reportApi.get,
  ],
};

/** Puts a field's value in the words that the activity log uses, for when two edits of it clash. */
export function useShown({ formats }: Wording) {
  const names = namesFrom({}, useNameOf());
  return (field: string, value: unknown) => (formats?.[field] ?? plain)(value, names);
}

/** `useSave` for the open project. */
export function useSaveProject() {
  const { pid, type } = useProject();
  return useSave<ProjectPatch, Project>({
    ...projectUpdate,
    labels: projectLabels(type),
    show: useShown(projectWording(type)),
    send: (body) => api.call(projectApi.update, { params: { pid }, body }),
  });
}
