import { activityApi } from '#shared/contracts/activity.ts';
import { findingApi } from '#shared/contracts/finding.ts';
import { type ProjectPatch, projectApi } from '#shared/contracts/project.ts';
import { reportApi } from '#shared/contracts/report.ts';
import { scopeApi } from '#shared/contracts/source.ts';
import { taskApi } from '#shared/contracts/task.ts';
import { formatSchedule } from '#shared/domain/common/format.ts';
import { incidentStages } from '#shared/domain/projects/incident.ts';
import { type Project, projectFields, projectLabels } from '#shared/domain/projects/project.ts';
import { projectStatuses } from '#shared/domain/projects/project-status.ts';
import { sourceLabel } from '#shared/domain/sources/source.ts';
import { formatUtc } from '#web/ui/utc.ts';
import { api } from './client.ts';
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

export function showProjectField(field: string, value: unknown) {
  const { status, stage, schedule, testingWindow, sources, timeline } =
    projectFields.partial().safeParse({ [field]: value }).data ?? {};
  const days = schedule ?? testingWindow;
  if (days) return formatSchedule(days);
  if (status) return projectStatuses[status].label;
  if (stage) return incidentStages[stage].label;
  if (sources) return sources.map((source) => sourceLabel(source) + (source.selected ? ' (selected)' : ''));
  return timeline?.map(({ time, event }) => `${formatUtc(time)}: ${event}`);
}

/** `useSave` for the open project. */
export function useSaveProject() {
  const { pid, type } = useProject();
  return useSave<ProjectPatch, Project>({
    ...projectUpdate,
    labels: projectLabels(type),
    show: showProjectField,
    send: (body) => api.call(projectApi.update, { params: { pid }, body }),
  });
}
