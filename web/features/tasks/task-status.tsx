import { Ban, Check, Clock, TriangleAlert, X } from 'lucide-react';
import { isComplete, type Task } from '#shared/domain/tasks/task.ts';
import { Spinner } from '#web/ui/spinner.tsx';
import { Tag } from '#web/ui/tag.tsx';

function lookOf(task: Task) {
  if (task.canceled) return { label: 'Canceled', color: 'grey', icon: <Ban /> };
  if (task.status === 'FAILED') return { label: 'Failed', color: 'red', icon: <X /> };
  if (task.status === 'QUEUED') return { label: 'Queued', color: 'grey', icon: <Clock /> };
  if (task.status !== 'STOPPED') return { label: 'Running', color: 'blue', icon: <Spinner size="small" /> };
  return isComplete(task)
    ? { label: 'Done', color: 'green', icon: <Check /> }
    : { label: 'Incomplete', color: 'gold', icon: <TriangleAlert /> };
}

export function TaskStatusTag({ task }: { task: Task }) {
  const { label, color, icon } = lookOf(task);
  return (
    <Tag color={color} title={task.status} css={{ '& > *': { boxSize: '2.5!', strokeWidth: '2.5!' } }}>
      {icon}
      {label}
    </Tag>
  );
}
