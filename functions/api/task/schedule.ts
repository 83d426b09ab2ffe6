import { handle } from '#functions/middleware/endpoint.ts';
import { newJob } from '#functions/services/schedule-checks.ts';
import { logged } from '#functions/store/activity.ts';
import { write } from '#functions/store/commit.ts';
import { snapshots } from '#functions/store/sources.ts';
import { checkIds, checks, isCheckId } from '#shared/catalogue/checks.ts';
import { taskApi } from '#shared/contracts/task.ts';
import { invalid } from '#shared/domain/refusal.ts';
import { rootOf, selectedSources } from '#shared/domain/source.ts';
import type { TaskRequest } from '#shared/domain/task.ts';

function validated(request: TaskRequest, index: number): TaskRequest {
  const { checkId, env = {} } = request;
  if (!isCheckId(checkId)) {
    throw invalid(
      `taskRequests[${index}].checkId: There is no check "${checkId}". Choose from ${checkIds.join(', ')}`,
    );
  }
  const missing = checks[checkId].env.find(({ name, required }) => required && !env[name]);
  if (missing) throw invalid(`taskRequests[${index}].env.${missing.name}: Required`);
  return { ...request, env: Object.fromEntries(Object.entries(env).filter(([, value]) => value !== '')) };
}

export const handler = handle(taskApi.schedule, async ({ host, user, project, body }) => {
  const { pid } = project;
  const taskRequests = body.taskRequests.map(validated);
  const sources = body.sources?.length ? body.sources : selectedSources(project.sources);
  if (sources.length === 0) throw invalid('sources: The project has no source to check. Add one first');
  for (const root of sources.map(rootOf)) {
    if (!project.sources.some((own) => rootOf(own) === root))
      throw invalid(`sources: ${root} is not a source of this project`);
    const snapshot = await snapshots.get(host, { sid: root });
    if (snapshot?.status !== 'fetched') throw invalid(`sources: ${root} has not been fetched`);
  }

  const { tasks, writes } = newJob({
    pid,
    sources,
    taskRequests,
    creator: body.autorun ? 'autorun' : user.email,
  });
  const title = tasks.map(({ checkId }) => checkId).join(', ');
  await write(host, [...writes, logged({ pid, user: user.email, type: 'task', action: 'create', title })]);
  return tasks;
});
