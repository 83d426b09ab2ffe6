import { handle } from '#functions/middleware/endpoint.ts';
import { pageOf } from '#functions/services/common/paging.ts';
import { todosOf } from '#functions/store/projects.ts';
import { todoApi } from '#shared/contracts/todo.ts';

export const handler = handle(todoApi.list, ({ host, params, query }) =>
  pageOf(todosOf(host, params.pid), query),
);
