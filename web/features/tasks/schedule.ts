import { taskApi } from '#shared/contracts/task.ts';
import { countOf } from '#shared/domain/format.ts';
import type { Task } from '#shared/domain/task.ts';
import { queryClient } from '#web/api/client.ts';
import { useApiMutation } from '#web/api/mutations.ts';
import { useProject } from '#web/api/project.ts';
import { keyOf } from '#web/api/queries.ts';
import { useUrlState } from '#web/ui/url-state.ts';

/** Queues checks, and opens the first of their tasks. */
export function useSchedule() {
  const { pid } = useProject();
  const [, setParams] = useUrlState();
  return useApiMutation(taskApi.schedule, {
    success: (tasks) => `${countOf(tasks.length, 'task')} queued`,
    failure: 'Failed to queue tasks',
    onSuccess(tasks) {
      const isOld = ({ tid }: Task) => !tasks.some((task) => task.tid === tid);
      queryClient.setQueryData<Task[]>(keyOf(taskApi.list, { params: { pid } }), (listed = []) => [
        ...tasks,
        ...listed.filter(isOld),
      ]);
      setParams({ tid: tasks[0]?.tid });
    },
  });
}
