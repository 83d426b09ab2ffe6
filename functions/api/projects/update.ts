import { handle } from '#functions/middleware/endpoint.ts';
import { changeProject } from '#functions/services/projects/change-project.ts';
import { withMembersResolved } from '#functions/services/projects/save-project.ts';
import { changeScope, scopeChanges } from '#functions/services/sources/change-scope.ts';
import { withCheckedSources } from '#functions/services/sources/fetching/check-source.ts';
import { getProject } from '#functions/store/projects.ts';
import { projectApi } from '#shared/contracts/project.ts';
import { isSame, mergeEdits } from '#shared/domain/common/merge.ts';
import { invalid } from '#shared/domain/common/refusal.ts';
import { subscriptionsAfter } from '#shared/domain/notifications/subscription.ts';
import { refusalWhileDeleted } from '#shared/domain/people/access.ts';
import { Project, projectFields } from '#shared/domain/projects/project.ts';
import { editProject } from '#shared/domain/projects/project-rules.ts';

const { created, pending, kind, creatorRemoved } = Project.shape;
const merged = projectFields.omit({ subscriptions: true }).extend({ created, pending, kind, creatorRemoved });

export const handler = handle(projectApi.update, async ({ host, user, project: opened, body: given }) => {
  const { pid, sources } = opened;
  if (given.pid !== undefined && given.pid !== pid) throw invalid('pid: Not the project that the path names');
  const { files, ...body } = await withCheckedSources(host, user, given, sources);
  // Beside that status, a time in `pending` is the client's own stamp, and not the flag.
  if (body.status === 'pending' && typeof body.pending === 'number') body.pending = undefined;
  function edit(project: Project): Project {
    const edited = {
      ...editProject(project, mergeEdits(project, body, merged), user, body.reason),
      subscriptions: subscriptionsAfter(project, body, user),
    };
    if (project.status === 'deleted' && (files || !isSame(project, edited))) throw refusalWhileDeleted();
    return edited;
  }
  // Tried first, so that a wrong file refuses the whole update.
  if (files) await scopeChanges(host, await withMembersResolved(host, edit(opened)), files);
  const action = body.status === 'deleted' ? 'delete' : 'update';
  const saved = await changeProject(host, user, pid, edit, { action, reason: body.reason });
  if (!files) return saved;
  await changeScope(host, user, saved, files);
  return getProject(host, pid);
});
