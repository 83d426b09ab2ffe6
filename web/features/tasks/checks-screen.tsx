import { Flex, Span } from '@chakra-ui/react';
import { Play, ScanSearch } from 'lucide-react';
import { useEffect, useState } from 'react';
import { Link } from 'react-router';
import { countOf } from '#shared/domain/common/format.ts';
import { isFinished, type Task } from '#shared/domain/tasks/task.ts';
import { useEngagement, useMay } from '#web/api/project.ts';
import { paths } from '#web/components/navigation/paths.ts';
import { Button } from '#web/ui/button.tsx';
import { useHotkeys } from '#web/ui/hotkeys.ts';
import { Toolbar } from '#web/ui/page.tsx';
import { EmptyState } from '#web/ui/states.tsx';
import { useUrlState } from '#web/ui/url-state.ts';
import { RunChecksDialog } from './run-checks-dialog.tsx';
import { CancelAll } from './task-actions.tsx';
import { TaskDetail } from './task-detail.tsx';
import { TaskList } from './task-list.tsx';

/** The project's tasks beside the open one. */
export function ChecksScreen({ tasks }: { tasks: Task[] }) {
  const engagement = useEngagement();
  const { sources } = engagement;
  const mayRun = useMay('edit') && sources.length > 0;
  const [params, setParams] = useUrlState();
  const [choosing, setChoosing] = useState(mayRun && params.has('run'));
  const current =
    tasks.find(({ tid }) => tid === params.get('tid')) ?? tasks.find((task) => !isFinished(task)) ?? tasks[0];
  const at = current ? tasks.indexOf(current) : -1;
  const open = (task: Task | undefined) => task && setParams({ tid: task.tid });
  const running = tasks.filter((task) => !isFinished(task));
  useHotkeys({ j: () => open(tasks[at + 1]), k: () => open(tasks[at - 1]) });

  // Once in the URL, the open task stays open when it ends.
  useEffect(() => {
    if (!params.has('tid')) open(current);
  });

  function closeCatalogue() {
    setChoosing(false);
    setParams({ run: undefined });
  }

  const run = mayRun && (
    <Button size="xs" onClick={() => setChoosing(true)}>
      <Play /> Run checks
    </Button>
  );
  return (
    <Flex flex="1" minH="0">
      {current ? (
        <>
          <Flex
            direction="column"
            w={{ base: '18rem', xl: '21rem', '2xl': '24rem' }}
            flexShrink="0"
            borderEndWidth="1px"
          >
            <Toolbar pe="3">
              <Span flex="1" color="fg.muted">
                {running.length > 0 ? `${running.length} in progress` : countOf(tasks.length, 'task')}
              </Span>
              {mayRun && running.length > 1 && <CancelAll running={running} />}
              {run}
            </Toolbar>
            <TaskList tasks={tasks} at={at} onOpen={open} />
          </Flex>
          <TaskDetail key={current.tid} listed={current} />
        </>
      ) : (
        <EmptyState
          icon={ScanSearch}
          title="No checks have run"
          description="The automatic checks start when code is uploaded to an audit or a pentest."
        >
          {run || (
            <Button asChild variant="solid">
              <Link to={paths.code(engagement)}>
                {sources.length > 0 ? 'Go to the code' : 'Add a source'}
              </Link>
            </Button>
          )}
        </EmptyState>
      )}
      {choosing && <RunChecksDialog offered={params.get('run')?.split(',') ?? []} onClose={closeCatalogue} />}
    </Flex>
  );
}
