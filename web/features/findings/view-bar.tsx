import { Button, Flex } from '@chakra-ui/react';
import { type ReactNode, useMemo } from 'react';
import { useProject } from '#web/api/project.ts';
import { Toolbar } from '#web/ui/page.tsx';
import { Count } from '#web/ui/tag.tsx';
import type { Selection } from './selection.ts';
import { inView, views, viewsOf } from './views.ts';

/** The views, each with how many of its findings pass the filters. Its children are actions. */
export function ViewBar({
  selection: { view, filtered, narrow },
  children,
}: {
  selection: Selection;
  children: ReactNode;
}) {
  const project = useProject();
  const counts = useMemo(
    () => viewsOf(project).map((name) => inView(filtered, name, project).length.toLocaleString('en-US')),
    [filtered, project],
  );
  return (
    <Toolbar px="3" py="1" gap="1.5" flexWrap="wrap">
      <Flex role="group" aria-label="Views" gap="0.5" flex="1">
        {viewsOf(project).map((name, index) => (
          <Button
            key={name}
            size="xs"
            textStyle="sm"
            variant={name === view ? 'subtle' : 'ghost'}
            color={name === view ? 'fg' : 'fg.muted'}
            aria-pressed={name === view}
            onClick={() => narrow({ view: name })}
          >
            {views[name].label} <Count>{counts[index]}</Count>
          </Button>
        ))}
      </Flex>
      {children}
    </Toolbar>
  );
}
