import { type LucideIcon, TriangleAlert } from 'lucide-react';
import { isComplete, type Task } from '#shared/domain/tasks/task.ts';
import { EmptyState } from '#web/ui/states.tsx';

/** An empty result, which is good news only if the check read everything. */
export function NoResults({
  task,
  ...clean
}: {
  task: Task;
  icon: LucideIcon;
  title: string;
  description?: string;
}) {
  return isComplete(task) ? (
    <EmptyState py="4" {...clean} />
  ) : (
    <EmptyState
      icon={TriangleAlert}
      py="4"
      title="No results from the code that was analysed"
      description="This says nothing of the code that the check could not read."
    />
  );
}
