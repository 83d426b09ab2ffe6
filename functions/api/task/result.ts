import { handle } from '#functions/middleware/endpoint.ts';
import { listingOf, pageOf } from '#functions/services/paging.ts';
import { readOutput } from '#functions/store/task-output.ts';
import { checks, isCheckId } from '#shared/catalogue/checks.ts';
import type { ResponseOf } from '#shared/contracts/endpoint.ts';
import { taskApi } from '#shared/contracts/task.ts';

export const handler = handle(taskApi.result, async ({ host, run, query }) => {
  if (run.kind !== 'task' || !run.results) return [];
  const kind =
    query.type ?? (isCheckId(run.checkId) ? checks[run.checkId].outputs[0] : undefined) ?? 'findings';
  const results: ResponseOf<typeof taskApi.result> = (await readOutput(host, run))[kind] ?? [];
  return pageOf(listingOf(results), { ...query, cursor: query.cursor ?? query.nextToken });
});
