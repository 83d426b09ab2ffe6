import { Flex } from '@chakra-ui/react';
import { Suspense, useState } from 'react';
import type { Task } from '#shared/domain/tasks/task.ts';
import { Button } from '#web/ui/button.tsx';
import { Loading } from '#web/ui/states.tsx';
import { Count } from '#web/ui/tag.tsx';
import { kindsOf, resultViews } from './result-views.ts';

/** A finished task's results, one kind at a time. */
export function TaskResults({ task }: { task: Task }) {
  const kinds = kindsOf(task);
  const [chosen, setChosen] = useState<string>();
  const open = kinds.find((kind) => (chosen ? kind === chosen : task.results?.[kind])) ?? kinds[0];
  if (!open) return null;
  const { View } = resultViews[open];
  return (
    <Flex direction="column" flex="1" minH="0">
      {kinds.length > 1 && (
        <Flex role="group" aria-label="Kind of result" gap="0.5" px="3" pb="2">
          {kinds.map((kind) => (
            <Button
              key={kind}
              size="xs"
              variant={kind === open ? 'subtle' : 'ghost'}
              aria-pressed={kind === open}
              onClick={() => setChosen(kind)}
            >
              {resultViews[kind].label} <Count>{task.results?.[kind] ?? 0}</Count>
            </Button>
          ))}
        </Flex>
      )}
      <Suspense fallback={<Loading />}>
        <View task={task} />
      </Suspense>
    </Flex>
  );
}
