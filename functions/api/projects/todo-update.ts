import { handle } from '#functions/middleware/endpoint.ts';
import { notify } from '#functions/services/notifications/notify.ts';
import { checkAssignable } from '#functions/services/projects/assignees.ts';
import { logged } from '#functions/store/activity.ts';
import { commit, retrying } from '#functions/store/commit.ts';
import { getTodo, todos } from '#functions/store/projects.ts';
import { todoApi } from '#shared/contracts/todo.ts';
import { changesBetween, mergeEdits, revise } from '#shared/domain/common/merge.ts';
import { todoNotices } from '#shared/domain/notifications/staffing.ts';
import { todoFields } from '#shared/domain/projects/todo.ts';

export const handler = handle(todoApi.update, ({ host, user, project, params, body }) =>
  retrying(async () => {
    const before = await getTodo(host, params);
    const after = revise(before, { ...before, ...mergeEdits(before, body, todoFields) });
    const changes = changesBetween(before, after);
    if (changes.length === 0) return before;
    await checkAssignable(host, project, after.assignees, before.assignees);
    await commit(host, [
      todos.save(after),
      ...todoNotices(project, before, after, user.email).flatMap(notify),
      logged({
        pid: params.pid,
        user: user.email,
        type: 'todo',
        action: 'update',
        title: after.title,
        changes,
      }),
    ]);
    return after;
  }),
);
