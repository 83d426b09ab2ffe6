import { handle } from '#functions/middleware/endpoint.ts';
import { checks, checksIn } from '#shared/catalogue/checks.ts';
import { taskApi } from '#shared/contracts/task.ts';

export const handler = handle(taskApi.catalogue, async ({ query: { category = 'all-checks' } }) =>
  checksIn(category).map((checkId) => ({ checkId, ...checks[checkId] })),
);
