import { handle } from '#functions/middleware/endpoint.ts';
import { pageOf } from '#functions/services/common/paging.ts';
import { withoutOutsiders } from '#functions/services/projects/assignees.ts';
import { todosOf } from '#functions/store/projects.ts';
import { Page } from '#shared/contracts/paging.ts';
import { todoApi } from '#shared/contracts/todo.ts';

export const handler = handle(todoApi.list, async ({ host, project, query }) => {
  const page = await pageOf(todosOf(host, project.pid), query);
  return new Page(await withoutOutsiders(host, project, page.items), page.cursor);
});
