import { Check, Clock, X } from 'lucide-react';
import type { ReactNode } from 'react';
import type { TaskStatus } from '#shared/domain/task.ts';
import { Spinner } from '#web/ui/spinner.tsx';
import { Tag } from '#web/ui/tag.tsx';

const looks: Partial<Record<TaskStatus, { color: string; icon: ReactNode }>> = {
  QUEUED: { color: 'grey', icon: <Clock /> },
  STOPPED: { color: 'green', icon: <Check /> },
  FAILED: { color: 'red', icon: <X /> },
};

export function TaskStatusTag({ status }: { status: TaskStatus }) {
  const { color, icon } = looks[status] ?? { color: 'blue', icon: <Spinner size="small" /> };
  return (
    <Tag
      color={color}
      fontSize="2xs"
      letterSpacing="0.02em"
      css={{ '& > *': { boxSize: '2.5!', strokeWidth: '2.5!' } }}
    >
      {icon}
      {status}
    </Tag>
  );
}
