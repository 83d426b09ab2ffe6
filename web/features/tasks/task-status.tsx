import { Ban, Check, Clock, X } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Task, TaskStatus } from '#shared/domain/tasks/task.ts';
import { Spinner } from '#web/ui/spinner.tsx';
import { Tag } from '#web/ui/tag.tsx';

const looks: Partial<Record<TaskStatus, { color: string; icon: ReactNode }>> = {
  QUEUED: { color: 'grey', icon: <Clock /> },
  STOPPED: { color: 'green', icon: <Check /> },
  FAILED: { color: 'red', icon: <X /> },
};

export function TaskStatusTag({ task: { status, canceled } }: { task: Task }) {
  const { color, icon } = (canceled ? { color: 'grey', icon: <Ban /> } : looks[status]) ?? {
    color: 'blue',
    icon: <Spinner size="small" />,
  };
  return (
    <Tag
      color={color}
      fontSize="2xs"
      letterSpacing="0.02em"
      css={{ '& > *': { boxSize: '2.5!', strokeWidth: '2.5!' } }}
    >
      {icon}
      {canceled ? 'CANCELED' : status}
    </Tag>
  );
}
