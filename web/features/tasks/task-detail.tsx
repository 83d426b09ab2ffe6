import { Flex, Heading, Spacer, Stack, Text } from '@chakra-ui/react';
import { Link } from 'react-router';
import { checkName } from '#shared/catalogue/check-name.ts';
import { AUTO, contractsDir } from '#shared/catalogue/parameters.ts';
import { findingApi } from '#shared/contracts/finding.ts';
import { taskApi } from '#shared/contracts/task.ts';
import { countOf } from '#shared/domain/common/format.ts';
import { sourceLabel } from '#shared/domain/sources/source.ts';
import { isFinished, type Task } from '#shared/domain/tasks/task.ts';
import { useApiMutation } from '#web/api/mutations.ts';
import { useNameOf } from '#web/api/people.ts';
import { useMay } from '#web/api/project.ts';
import { paths } from '#web/components/navigation/paths.ts';
import { Button } from '#web/ui/button.tsx';
import { Toolbar } from '#web/ui/page.tsx';
import { Notice } from '#web/ui/states.tsx';
import { Time } from '#web/ui/time.tsx';
import { reasonOf } from '#web/ui/toast.tsx';
import { useLiveTask } from './queries.ts';
import { CancelOrRetry } from './task-actions.tsx';
import { TaskLog } from './task-log.tsx';
import { TaskResults } from './task-results.tsx';
import { TaskStatusTag } from './task-status.tsx';
import { TaskWarnings } from './task-warnings.tsx';

/** Values that say nothing of a run. */
const DEFAULTS = ['.', AUTO, contractsDir.default];

function Adoption({ task: { tid, pid, checkId, adopted, results } }: { task: Task }) {
  const mayAdopt = useMay('author');
  const adopt = useApiMutation(taskApi.update, {
    success: 'Task Updated',
    failure: 'Task Update Failed',
    invalidates: [taskApi.list, findingApi.list],
  });
  if (!results?.findings) return null;
  if (adopted)
    return (
      <Button asChild size="xs">
        <Link to={paths.findings(pid, { check: checkId })}>Go to its findings</Link>
      </Button>
    );
  return (
    mayAdopt && (
      <Button
        size="xs"
        variant="solid"
        loading={adopt.isPending || adopt.isSuccess}
        onClick={() => adopt.mutate({ params: { tid }, body: { adopted: true } })}
      >
        Adopt {countOf(results.findings, 'finding')}
      </Button>
    )
  );
}

function durationOf({ started, finished }: Task) {
  if (!started || !finished) return undefined;
  const seconds = Math.max(Math.round((finished - started) / 1000), 1);
  return seconds < 60 ? `took ${seconds} s` : `took ${Math.floor(seconds / 60)} min ${seconds % 60} s`;
}

/** One run of a check: how it stands, what limited it, what it found, and its log. */
export function TaskDetail({ listed }: { listed: Task }) {
  const { task, log } = useLiveTask(listed);
  const { checkId, creator, env, results } = task;
  const nameOf = useNameOf();
  const mayRun = useMay('edit');
  const facts = [
    durationOf(task),
    ...task.sources.map(sourceLabel),
    ...Object.entries(env)
      .filter(([, value]) => !DEFAULTS.includes(value))
      .map((pair) => pair.join('=')),
  ].filter(Boolean);
  const silence = isFinished(task) ? 'Nothing was logged.' : 'Waiting for the check to start…';

  return (
    <Flex as="section" aria-label="Task" direction="column" flex="1" minW="0">
      <Toolbar pe="3">
        <Heading truncate>{checkName(checkId)}</Heading>
        <TaskStatusTag task={task} />
        <Spacer />
        {mayRun && <CancelOrRetry task={task} />}
        <Adoption task={task} />
      </Toolbar>
      <Stack px="5" py="3" gap="2.5">
        <Text color="fg.muted">
          {checkId} · {creator === 'autorun' ? 'started automatically' : `started by ${nameOf(creator)}`}{' '}
          <Time at={task.created} /> · {facts.join(' · ')}
        </Text>
        {task.error && (
          <Notice tone={task.canceled ? 'info' : 'error'} maxH="56" overflowY="auto" whiteSpace="pre-wrap">
            {task.error}
          </Notice>
        )}
        {Boolean(results?.warnings || results?.notAnalysed) && <TaskWarnings task={task} />}
      </Stack>
      <TaskResults task={task} />
      <TaskLog
        flex={results ? '0 0 20%' : '1'}
        lines={log.data ?? []}
        placeholder={log.error ? reasonOf(log.error) : log.data ? silence : ''}
      />
    </Flex>
  );
}
