import type { Task } from '#shared/domain/task.ts';
import { Loaded } from '#web/ui/states.tsx';
import { useResults } from './results.ts';

export function DiagramResults({ task }: { task: Task }) {
  return (
    <Loaded query={useResults(task.tid, 'diagrams')}>
      {(diagrams) =>
        diagrams.map(({ title, svg }) => (
          <img key={title} alt={title} src={`data:image/svg+xml,${encodeURIComponent(svg)}`} />
        ))
      }
    </Loaded>
  );
}
