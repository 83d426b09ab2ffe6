import { handle } from '#functions/middleware/endpoint.ts';
import { logged } from '#functions/store/activity.ts';
import { write } from '#functions/store/commit.ts';
import { getTodo, todos } from '#functions/store/projects.ts';
import { todoApi } from '#shared/contracts/todo.ts';

export const handler = handle(todoApi.delete, async ({ host, user, params }) => {
  const todo = await getTodo(host, params);
  await write(host, [
    todos.remove(todo),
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
