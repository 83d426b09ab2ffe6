import { handle } from '#functions/middleware/endpoint.ts';
import { queueChecks } from '#functions/services/tasks/queue-checks.ts';
import { retrying } from '#functions/store/commit.ts';
import { checkIds, checks, isCheckId } from '#shared/catalogue/checks.ts';
import { type Circumstances, readParameters } from '#shared/catalogue/read-parameters.ts';
import { taskApi } from '#shared/contracts/task.ts';
import { invalid } from '#shared/domain/common/refusal.ts';
import { namedAsIn, selectedSources } from '#shared/domain/sources/source.ts';
import type { TaskRequest } from '#shared/domain/tasks/task.ts';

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
  const sources = body.sources?.length
    ? body.sources.map((source) => namedAsIn(engagement.sources, source))
    : selectedSources(engagement.sources);
  const circumstances = { prefix: sources[0]?.prefix, unattended: body.autorun };
  const taskRequests = body.taskRequests.map((request, index) => validated(request, index, circumstances));
  return retrying(() =>
    queueChecks(host, user, engagement, { sources, taskRequests, autorun: body.autorun }),
  );
});
