import { Span } from '@chakra-ui/react';
import { Link } from 'react-router';
import { overviewApi } from '#shared/contracts/overview.ts';
import { todoApi } from '#shared/contracts/todo.ts';
import { keysOf } from '#shared/domain/common/fields.ts';
import { workStatuses } from '#shared/domain/common/work-status.ts';
import { priorities, type Todo } from '#shared/domain/projects/todo.ts';
import { useApiMutation } from '#web/api/mutations.ts';
import { paths } from '#web/components/navigation/paths.ts';
import { byDay, Due, deadlineOf } from '#web/components/projects/due.tsx';
import { CheckBox } from '#web/ui/check-box.tsx';
import { Panel, Section } from '#web/ui/page.tsx';
import { Tag } from '#web/ui/tag.tsx';
import { toast } from '#web/ui/toast.tsx';
import { today } from '#web/ui/today.ts';
import { type MyProject, Row } from './rows.tsx';

const rank = ({ priority }: Todo) => keysOf(priorities).indexOf(priority);

function TodoRow({ todo, projectName }: { todo: Todo; projectName: string }) {
  const { pid, id, title, status, priority, due } = todo;
  const outcomes = { failure: 'To-do Update Failed', invalidates: [overviewApi.home, todoApi.list] };
  const reopen = useApiMutation(todoApi.update, outcomes);
  const finish = useApiMutation(todoApi.update, {
    ...outcomes,
    onSuccess: ({ rev }, { params }) =>
      toast.success('To-do Done', {
        label: 'Undo',
        onClick: () => reopen.mutate({ params, body: { status, rev } }),
      }),
  });
  return (
    <Row as="li">
      <CheckBox
        aria-label={`Done: ${title}`}
        checked={finish.isPending || (finish.data?.rev ?? 0) > todo.rev}
        onChange={() => finish.mutate({ params: { pid, id }, body: { status: 'done' } })}
      />
      <Span asChild flex="1" py="2" truncate>
        <Link to={paths.project(pid)} title={title}>
          {title}{' '}
          <Span ms="1" color="fg.muted" textStyle="xs">
            {projectName}
          </Span>
        </Link>
      </Span>
      {priority.endsWith('high') && <Tag color="transparent">{priorities[priority].label} priority</Tag>}
      {status !== 'todo' && <Tag color={workStatuses[status].color}>{workStatuses[status].label}</Tag>}
      {due && <Due deadline={deadlineOf(due, today())} />}
    </Row>
  );
}

export function MyTodos({ projects }: { projects: MyProject[] }) {
  const rows = projects
    .flatMap(({ name, todos }) => todos.map((todo) => ({ todo, projectName: name })))
    .sort((a, b) => byDay(a.todo.due, b.todo.due) || rank(a.todo) - rank(b.todo));
  if (rows.length === 0) return null;
  return (
    <Section title="My to-dos">
      <Panel as="ul" divideY="1px" divideColor="border.muted">
        {rows.map((row) => (
          <TodoRow key={row.todo.id} {...row} />
        ))}
      </Panel>
    </Section>
  );
}
