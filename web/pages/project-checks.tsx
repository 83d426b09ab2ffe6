import { Loaded } from '#web/components/loaded.tsx';
import { ChecksScreen } from '#web/features/tasks/checks-screen.tsx';
import { useTasks } from '#web/features/tasks/queries.ts';

export default function ProjectChecksPage() {
  return <Loaded query={useTasks()}>{(tasks) => <ChecksScreen tasks={tasks} />}</Loaded>;
}
