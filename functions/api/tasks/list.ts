import { handle } from '#functions/middleware/endpoint.ts';
import { pageOf } from '#functions/services/common/paging.ts';
import { runsOf } from '#functions/store/tasks.ts';
import { taskApi } from '#shared/contracts/task.ts';

export const handler = handle(taskApi.list, ({ host, params, query }) =>
  pageOf(runsOf(host, params.pid, 'task'), query, { show: (run) => (run.kind === 'task' ? run : undefined) }),
);
