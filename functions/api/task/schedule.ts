import { handle } from '#functions/middleware/endpoint.ts';
import { newJob } from '#functions/services/schedule-checks.ts';
import { logged } from '#functions/store/activity.ts';
import { write } from '#functions/store/commit.ts';
import { snapshots } from '#functions/store/sources.ts';
import { checkIds, checks, isCheckId } from '#shared/catalogue/checks.ts';
import { type Circumstances, readParameters } from '#shared/catalogue/read-parameters.ts';
import { taskApi } from '#shared/contracts/task.ts';
import { kindOf, ownerOf } from '#shared/domain/engagement.ts';
import { invalid } from '#shared/domain/refusal.ts';
import { rootOf, selectedSources } from '#shared/domain/source.ts';
import type { TaskRequest } from '#shared/domain/task.ts';

function validated(request: TaskRequest, index: number, circumstances: Circumstances): TaskRequest {
  const { checkId } = request;
  if (!isCheckId(checkId)) {
    throw invalid(
      `taskRequests[${index}].checkId: There is no check "${checkId}". Choose from ${checkIds.join(', ')}`,
    );
  }
  const { env, problems } = readParameters(checks[checkId], request.env ?? {}, circumstances);
  if (problems.length > 0) throw invalid(problems.map(({ message }) => message).join('. '));
  return { ...request, env };
}

export const handler = handle(taskApi.schedule, async ({ host, user, engagement, body }) => {
  const owner = ownerOf(engagement);
  const sources = body.sources?.length ? body.sources : selectedSources(engagement.sources);
  const circumstances = { prefix: sources[0]?.prefix, unattended: body.autorun };
  const taskRequests = body.taskRequests.map((request, index) => validated(request, index, circumstances));
  if (sources.length === 0)
    throw invalid(`sources: The ${kindOf(engagement)} has no source to check. Add one first`);
  for (const root of sources.map(rootOf)) {
    if (!engagement.sources.some((own) => rootOf(own) === root))
      throw invalid(`sources: ${root} is not a source of this ${kindOf(engagement)}`);
    const snapshot = await snapshots.get(host, { sid: root });
    if (snapshot?.status !== 'fetched') throw invalid(`sources: ${root} has not been fetched`);
  }

  const { tasks, writes } = newJob({
    ...owner,
    sources,
    taskRequests,
    creator: body.autorun ? 'autorun' : user.email,
  });
  const title = tasks.map(({ checkId }) => checkId).join(', ');
  await write(host, [
    ...writes,
    logged({ ...owner, user: user.email, type: 'task', action: 'create', title }),
  ]);
  return tasks;
});
