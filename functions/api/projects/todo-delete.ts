import { handle } from '#functions/middleware/endpoint.ts';
import { notify } from '#functions/services/notifications/notify.ts';
import { logged } from '#functions/store/activity.ts';
import { write } from '#functions/store/commit.ts';
import { getTodo, todos } from '#functions/store/projects.ts';
import { todoApi } from '#shared/contracts/todo.ts';
import { todoNotices } from '#shared/domain/notifications/staffing.ts';

export const handler = handle(todoApi.delete, async ({ host, user, project, params }) => {
  const todo = await getTodo(host, params);
  await write(host, [
    todos.remove(todo),
    ...todoNotices(project, todo, undefined, user.email).flatMap(notify),
    logged({
      pid: params.pid,
      user: user.email,
      type: 'todo',
      action: 'delete',
      title: todo.title,
      details: todo.notes || null,
    }),
  ]);
});
