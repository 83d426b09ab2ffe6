import { handle } from '#functions/middleware/endpoint.ts';
import { taskApi } from '#shared/contracts/task.ts';

export const handler = handle(taskApi.get, async ({ run }) => run);
