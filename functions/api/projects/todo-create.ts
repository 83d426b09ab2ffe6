import { handle } from '#functions/middleware/endpoint.ts';
import { notify } from '#functions/services/notifications/notify.ts';
import { checkAssignable } from '#functions/services/projects/assignees.ts';
import { logged } from '#functions/store/activity.ts';
import { write } from '#functions/store/commit.ts';
import { timeOrderedId } from '#functions/store/ids.ts';
import { todos } from '#functions/store/projects.ts';
import { todoApi } from '#shared/contracts/todo.ts';
import { todoNotices } from '#shared/domain/notifications/staffing.ts';
import { todoDefaults } from '#shared/domain/projects/todo.ts';

export const handler = handle(todoApi.create, async ({ host, user, project, params: { pid }, body }) => {
  await checkAssignable(host, project, body.assignees ?? []);
  const now = Date.now();
  const todo = {
    ...todoDefaults,
    ...body,
    pid,
    id: timeOrderedId(now),
    creator: user.email,
    created: now,
    updated: now,
    rev: 1,
  };
  await write(host, [
    todos.save(todo),
    logged({ pid, user: user.email, type: 'todo', action: 'create', title: todo.title }),
    ...todoNotices(project, undefined, todo, user.email).flatMap(notify),
  ]);
  return todo;
});
