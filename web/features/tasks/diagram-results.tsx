import { Workflow } from 'lucide-react';
import { useState } from 'react';
import type { Task } from '#shared/domain/tasks/task.ts';
import { Loaded } from '#web/components/loaded.tsx';
import { Diagram } from '#web/ui/diagram.tsx';
import { Select } from '#web/ui/inputs.tsx';
import { Toolbar } from '#web/ui/page.tsx';
import { NoResults } from './no-results.tsx';
import { useResults } from './results.ts';

export function DiagramResults({ task }: { task: Task }) {
  const [chosen, setChosen] = useState('0');
  return (
    <Loaded query={useResults(task.tid, 'diagrams')}>
      {(diagrams) => {
        const open = diagrams[Number(chosen)];
        if (!open) return <NoResults task={task} icon={Workflow} title="This check drew no diagrams" />;
        const options = diagrams.map(({ title }, index) => ({ value: String(index), label: title }));
        return (
          <>
            <Toolbar>
              <Select
                aria-label="Diagram"
                size="xs"
                maxW="md"
                options={options}
                value={chosen}
                onChange={setChosen}
              />
            </Toolbar>
            <Diagram title={open.title} svg={open.svg} flex="1" />
          </>
        );
      }}
    </Loaded>
  );
}
