import { activityApi } from '#shared/contracts/activity.ts';
import { todoApi } from '#shared/contracts/todo.ts';
import type { Todo, TodoFields } from '#shared/domain/projects/todo.ts';
import { api, queryClient } from '#web/api/client.ts';
import { useAction } from '#web/api/mutations.ts';
import { keyOf } from '#web/api/queries.ts';
import { useSave } from '#web/api/save.ts';

export const todoLabels: Record<keyof TodoFields, string> = {
  title: 'Title',
  notes: 'Notes',
  status: 'Status',
  priority: 'Priority',
  assignees: 'Assignees',
  due: 'Due',
};

const invalidates = [todoApi.list, activityApi.ofProject];

/** Shows a save at once, so that the next one starts from its `rev`. */
function cacheTodo(saved: Todo) {
  queryClient.setQueryData<Todo[]>(keyOf(todoApi.list, { params: { pid: saved.pid } }), (todos) =>
    todos?.map((todo) => (todo.id === saved.id ? saved : todo)),
  );
}

export const useAddTodo = (pid: string) =>
  useAction((title: string) => api.call(todoApi.create, { params: { pid }, body: { title } }), {
    failure: 'To-do Creation Failed',
    invalidates,
  });

export const useSaveTodo = ({ pid, id }: Todo) =>
  useSave<TodoFields, Todo>({
    send: (body) => api.call(todoApi.update, { params: { pid, id }, body }),
    labels: todoLabels,
    failure: 'To-do Update Failed',
    onSuccess: cacheTodo,
    invalidates,
  });

export const useDeleteTodo = ({ pid, id }: Todo) =>
  useAction(() => api.call(todoApi.delete, { params: { pid, id } }), {
    success: 'To-do Deleted',
    failure: 'To-do Deletion Failed',
    invalidates,
  });
