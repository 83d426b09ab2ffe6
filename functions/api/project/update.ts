import { handle } from '#functions/middleware/endpoint.ts';
import { changeProject } from '#functions/services/change-project.ts';
import { changeScope, scopeChanges } from '#functions/services/change-scope.ts';
import { withCheckedSources } from '#functions/services/fetching/check-source.ts';
import { type ProjectPatch, projectApi } from '#shared/contracts/project.ts';
import { changeSince, mergeEdits } from '#shared/domain/merge.ts';
import { isAmong, type Principal } from '#shared/domain/people.ts';
import { Project, projectFields } from '#shared/domain/project.ts';
import { editProject } from '#shared/domain/project-rules.ts';
import { invalid } from '#shared/domain/refusal.ts';

const { created, pending, kind } = Project.shape;
const merged = projectFields.omit({ subscriptions: true }).extend({ created, pending, kind });

/** Levels merge person by person, so they never conflict. From a stale record, only the sender's own counts. */
function subscriptionsAfter(
  project: Project,
  { subscriptions = {}, rev = project.rev }: ProjectPatch,
  user: Principal,
) {
  const isStale = changeSince(project, 'subscriptions', rev);
  const chosen = Object.entries(subscriptions).filter(([member]) => !isStale || isAmong(user, [member]));
  return { ...project.subscriptions, ...Object.fromEntries(chosen) };
}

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
    return files ? changeScope(host, user, saved, files) : saved;
  },
);
