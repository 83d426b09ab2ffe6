import { handle } from '#functions/middleware/endpoint.ts';
import { listingOf, pageOf } from '#functions/services/common/paging.ts';
import { hooksOf } from '#functions/services/tasks/hooks/registry.ts';
import { taskAskedFor } from '#functions/services/tasks/jobs.ts';
import { readOutput } from '#functions/store/task-output.ts';
import { checks, isCheckId } from '#shared/catalogue/checks.ts';
import { taskApi } from '#shared/contracts/task.ts';
import type { AnyResult } from '#shared/domain/tasks/check-result.ts';

export const handler = handle(taskApi.result, async ({ host, user, run, query }) => {
  const task = await taskAskedFor(host, run, query.checkId);
  if (!task.results) return [];
  const kind =
    query.type ?? (isCheckId(task.checkId) ? checks[task.checkId].outputs[0] : undefined) ?? 'findings';
  const [stored, { present }] = await Promise.all([readOutput(host, task), hooksOf(task.checkId)]);
  const results: AnyResult[] = ((await present?.(host, user, stored, kind)) ?? stored)[kind] ?? [];
  return pageOf(listingOf(results), { ...query, cursor: query.cursor ?? query.nextToken });
});
