import { ChecksScreen } from '#web/features/tasks/checks-screen.tsx';
import { useTasks } from '#web/features/tasks/queries.ts';
import { Loaded } from '#web/ui/states.tsx';

export default function ProjectChecksPage() {
  return <Loaded query={useTasks()}>{(tasks) => <ChecksScreen tasks={tasks} />}</Loaded>;
}
