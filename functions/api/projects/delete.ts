import { handle } from '#functions/middleware/endpoint.ts';
import { notify } from '#functions/services/notifications/notify.ts';
import { changeProject } from '#functions/services/projects/change-project.ts';
import { logged } from '#functions/store/activity.ts';
import { commit, retrying } from '#functions/store/commit.ts';
import { enqueue } from '#functions/store/outbox.ts';
import { relist } from '#functions/store/project-lists.ts';
import { getProject, projects } from '#functions/store/projects.ts';
import { projectApi } from '#shared/contracts/project.ts';
import { conflict } from '#shared/domain/common/refusal.ts';
import { purgeNotice } from '#shared/domain/notifications/notices.ts';
import type { Project } from '#shared/domain/projects/project.ts';
import { asDeleted, newProject } from '#shared/domain/projects/project-rules.ts';

export const handler = handle(projectApi.delete, async ({ host, user, query, project: { pid, status } }) => {
  if (!(query.permanent ?? status === 'deleted')) {
    return changeProject(host, user, pid, (project) => asDeleted(project, user), {
      action: 'delete',
    });
  }

  return retrying(async () => {
    const project = await getProject(host, pid);
    if (project.status !== 'deleted') throw conflict('Only a deleted project can be deleted permanently');
    // The tombstone keeps the pid taken while the worker removes the rest. It holds none of the client's data.
    const tombstone: Project = {
      ...newProject(
        { pid, name: pid, status, busy: 'purging', convertedFrom: project.convertedFrom },
        user.email,
      ),
      rev: project.rev + 1,
    };
    await commit(host, [
      projects.save(tombstone),
      ...relist(project, tombstone),
      logged({
        user: user.email,
        type: 'project',
        action: 'delete',
        title: project.name,
        details: 'Permanently deleted',
      }),
      ...notify(purgeNotice(project, user.email)),
      enqueue('batches', { work: 'purge', pid }),
    ]);
    return project;
  });
});
