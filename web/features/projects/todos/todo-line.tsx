import { Box, chakra, Span } from '@chakra-ui/react';
import { Trash2 } from 'lucide-react';
import { useState } from 'react';
import { formatDate } from '#shared/domain/common/format.ts';
import { workStatuses } from '#shared/domain/common/work-status.ts';
import { priorities, type Todo } from '#shared/domain/projects/todo.ts';
import { useMay } from '#web/api/project.ts';
import { Markdown } from '#web/components/editing/markdown.tsx';
import { People } from '#web/components/people/people.tsx';
import { IconButton } from '#web/ui/button.tsx';
import { CheckBox } from '#web/ui/check-box.tsx';
import { confirm } from '#web/ui/dialog.tsx';
import { Tag } from '#web/ui/tag.tsx';
import { useDeleteTodo, useSaveTodo } from './mutations.ts';
import { TodoDialog } from './todo-dialog.tsx';

/** The usual priorities go unmarked. */
const priorityColors: Partial<Record<Todo['priority'], string>> = {
  'very-high': 'red',
  high: 'orange',
  low: 'transparent',
};

/** Only what an open to-do needs: once it is done, its urgency is past. */
function Urgency({ todo: { priority, due } }: { todo: Todo }) {
  const isOverdue = due !== null && Date.parse(`${due}T23:59:59`) < Date.now();
  return (
    <>
      {priorityColors[priority] && <Tag color={priorityColors[priority]}>{priorities[priority].label}</Tag>}
      {due && (
        <Span flexShrink="0" textStyle="xs" color={isOverdue ? 'fg.error' : 'fg.muted'}>
          {isOverdue ? 'Was due' : 'Due'} {formatDate(due)}
        </Span>
      )}
    </>
  );
}

export function TodoLine({ todo }: { todo: Todo }) {
  const { title, notes, status, assignees } = todo;
  const mayEdit = useMay('edit');
  const [editing, setEditing] = useState(false);
  const { saveNow } = useSaveTodo(todo);
  const remove = useDeleteTodo(todo);
  const isDone = status === 'done';

  const toggle = () => saveNow(todo, { status: isDone ? 'todo' : 'done' });

  async function askToDelete() {
    if (await confirm({ title: 'Delete this to-do?', message: title, action: 'Delete', danger: true }))
      remove.mutate();
  }

  return (
    <chakra.li flexWrap="wrap" rowGap="0!">
      <CheckBox aria-label={`Done: ${title}`} checked={isDone} disabled={!mayEdit} onChange={toggle} />
      <chakra.button
        type="button"
        flex="1"
        py="2"
        textAlign="start"
        overflowWrap="anywhere"
        color={isDone ? 'fg.subtle' : undefined}
        textDecoration={isDone ? 'line-through' : undefined}
        disabled={!mayEdit}
        _enabled={{ cursor: 'pointer', _hover: { color: 'accent.fg' } }}
        onClick={() => setEditing(true)}
      >
        {title}
      </chakra.button>
      {!isDone && <Urgency todo={todo} />}
      {assignees.length > 0 && (
        <Box maxW="36" color="fg.muted">
          <People emails={assignees} />
        </Box>
      )}
      <Tag color={workStatuses[status].color}>{workStatuses[status].label}</Tag>
      {mayEdit && (
        <IconButton
          size="2xs"
          variant="ghost"
          mx="-1.5"
          color="fg.subtle"
          aria-label={`Delete ${title}`}
          onClick={askToDelete}
        >
          <Trash2 />
        </IconButton>
      )}
      {notes && !isDone && (
        <Box w="full" ps="1.625rem" pb="2" mt="-1" color="fg.muted" css={{ '& > div': { textStyle: 'sm' } }}>
          <Markdown>{notes}</Markdown>
        </Box>
      )}
      {editing && <TodoDialog todo={todo} onClose={() => setEditing(false)} />}
    </chakra.li>
  );
}
