import { handle } from '#functions/middleware/endpoint.ts';
import { readLog } from '#functions/store/task-output.ts';
import { taskApi } from '#shared/contracts/task.ts';

export const handler = handle(taskApi.logs, ({ host, run }) => readLog(host, run));
