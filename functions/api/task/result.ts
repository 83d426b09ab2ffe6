import { handle } from '#functions/middleware/endpoint.ts';
import { hooksOf } from '#functions/services/check-hooks/registry.ts';
import { listingOf, pageOf } from '#functions/services/paging.ts';
import { readOutput } from '#functions/store/task-output.ts';
import { checks, isCheckId } from '#shared/catalogue/checks.ts';
import { taskApi } from '#shared/contracts/task.ts';
import type { AnyResult } from '#shared/domain/check-result.ts';

export const handler = handle(taskApi.result, async ({ host, user, run, query }) => {
  if (run.kind !== 'task' || !run.results) return [];
  const kind =
    query.type ?? (isCheckId(run.checkId) ? checks[run.checkId].outputs[0] : undefined) ?? 'findings';
  const [stored, { present }] = await Promise.all([readOutput(host, run), hooksOf(run.checkId)]);
  const results: AnyResult[] = ((await present?.(host, user, stored, kind)) ?? stored)[kind] ?? [];
  return pageOf(listingOf(results), { ...query, cursor: query.cursor ?? query.nextToken });
});
