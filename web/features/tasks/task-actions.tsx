import { CircleStop, RotateCw } from 'lucide-react';
import { taskApi } from '#shared/contracts/task.ts';
import { countOf } from '#shared/domain/common/format.ts';
import { isFinished, type Task } from '#shared/domain/tasks/task.ts';
import { useApiMutation } from '#web/api/mutations.ts';
import { Button } from '#web/ui/button.tsx';
import { useRetry } from './schedule.ts';

const useCancel = () =>
  useApiMutation(taskApi.cancel, {
    success: 'Task Updated',
    failure: 'Task Update Failed',
    invalidates: [taskApi.list, taskApi.get],
  });

/** Stops a task that is in progress, or runs a finished one again. */
export function CancelOrRetry({ task }: { task: Task }) {
  const [cancel, retry] = [useCancel(), useRetry()];
  const call = { params: { tid: task.tid } };
  return isFinished(task) ? (
    <Button size="xs" loading={retry.isPending} onClick={() => retry.mutate(call)}>
      <RotateCw /> {task.status === 'FAILED' ? 'Retry' : 'Run again'}
    </Button>
  ) : (
    <Button size="xs" loading={cancel.isPending} onClick={() => cancel.mutate(call)}>
      <CircleStop /> Cancel
    </Button>
  );
}

/** Stops every job that has tasks in progress. */
export function CancelAll({ running }: { running: Task[] }) {
  const cancel = useCancel();
  const label = `Cancel ${countOf(running.length, 'task')}`;
  function cancelJobs() {
    for (const tid of new Set(running.map(({ jid }) => jid))) cancel.mutate({ params: { tid } });
  }
  return (
    <Button size="xs" variant="ghost" title={label} loading={cancel.isPending} onClick={cancelJobs}>
      Cancel all
    </Button>
  );
}
