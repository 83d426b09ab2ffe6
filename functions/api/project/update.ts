import { handle } from '#functions/middleware/endpoint.ts';
import { changeProject } from '#functions/services/change-project.ts';
import { changeScope, scopeChanges } from '#functions/services/change-scope.ts';
import { withCheckedSources } from '#functions/services/fetching/check-source.ts';
import { getProject } from '#functions/store/projects.ts';
import { projectApi } from '#shared/contracts/project.ts';
import { mergeEdits } from '#shared/domain/merge.ts';
import { Project, projectFields } from '#shared/domain/project.ts';
import { editProject } from '#shared/domain/project-rules.ts';
import { invalid } from '#shared/domain/refusal.ts';
import { subscriptionsAfter } from '#shared/domain/subscription.ts';

const { created, pending, kind } = Project.shape;
const merged = projectFields.omit({ subscriptions: true }).extend({ created, pending, kind });

export const handler = handle(
  projectApi.update,
  async ({ host, user, project: { pid, sources }, body: given }) => {
    if (given.pid !== undefined && given.pid !== pid)
      throw invalid('pid: Not the project that the path names');
    const { files, ...body } = await withCheckedSources(host, user, given, sources);
    // Tried first, so that a wrong file refuses the whole update.
    if (files) await scopeChanges(host, pid, body.sources ?? sources, files);
    const edit = (project: Project) => ({
      ...editProject(project, mergeEdits(project, body, merged), user, body.reason),
      subscriptions: subscriptionsAfter(project, body, user),
    });
    const saved = await changeProject(host, user, pid, edit, { reason: body.reason });
    if (!files) return saved;
    await changeScope(host, user, saved, files);
    return getProject(host, pid);
  },
);
