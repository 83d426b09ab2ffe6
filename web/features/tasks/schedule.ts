import { taskApi } from '#shared/contracts/task.ts';
import { countOf } from '#shared/domain/common/format.ts';
import type { Task } from '#shared/domain/tasks/task.ts';
import { queryClient } from '#web/api/client.ts';
import { useApiMutation } from '#web/api/mutations.ts';
import { useEngagement } from '#web/api/project.ts';
import { keyOf } from '#web/api/queries.ts';
import { useUrlState } from '#web/ui/url-state.ts';

/** What follows a call that queues checks: the first of their tasks opens. */
function useQueueing() {
  const { pid } = useEngagement();
  const [, setParams] = useUrlState();
  return {
    success: (tasks: Task[]) => `${countOf(tasks.length, 'task')} queued`,
    failure: 'Failed to queue tasks',
    onSuccess(tasks: Task[]) {
      const isOld = ({ tid }: Task) => !tasks.some((task) => task.tid === tid);
      queryClient.setQueryData<Task[]>(keyOf(taskApi.list, { params: { pid } }), (listed = []) => [
        ...tasks,
        ...listed.filter(isOld),
      ]);
      setParams({ tid: tasks[0]?.tid });
    },
  };
}

export const useSchedule = () => useApiMutation(taskApi.schedule, useQueueing());

export const useRetry = () => useApiMutation(taskApi.retry, useQueueing());
