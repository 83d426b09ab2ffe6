import { chakra, Span } from '@chakra-ui/react';
import { Plus } from 'lucide-react';
import { type KeyboardEvent, useState } from 'react';
import { todoApi } from '#shared/contracts/todo.ts';
import { useMay, useProject } from '#web/api/project.ts';
import { useApiList } from '#web/api/queries.ts';
import { Loaded } from '#web/components/loaded.tsx';
import { Lines } from '#web/components/projects/project-section.tsx';
import { Section } from '#web/ui/page.tsx';
import { Count } from '#web/ui/tag.tsx';
import { useAddTodo } from './mutations.ts';
import { TodoLine } from './todo-line.tsx';

/** It clears at once, ready for the next. A title that couldn't be saved comes back. */
function NewTodo() {
  const add = useAddTodo(useProject().pid);
  const [title, setTitle] = useState('');

  function onKeyDown({ key, nativeEvent }: KeyboardEvent) {
    if (key !== 'Enter' || nativeEvent.isComposing || !title.trim()) return;
    setTitle('');
    add.mutateAsync(title).catch(() => setTitle((typed) => `${title} ${typed}`.trim()));
  }

  return (
    <chakra.li color="fg.subtle" _focusWithin={{ color: 'accent.fg' }}>
      <Span mx="-1px">
        <Plus />
      </Span>
      <chakra.input
        flex="1"
        h="9"
        color="fg"
        bg="transparent"
        outline="none!"
        aria-label="Add a to-do"
        placeholder="Add a to-do, then Enter"
        maxLength={500}
        value={title}
        onChange={({ target }) => setTitle(target.value)}
        onKeyDown={onKeyDown}
      />
    </chakra.li>
  );
}

export function Todos() {
  const mayEdit = useMay('edit');
  const query = useApiList(todoApi.list, { params: { pid: useProject().pid } });
  const total = query.data?.length;
  const done = query.data?.filter(({ status }) => status === 'done').length;
  return (
    <Section title="To-dos" actions={Boolean(total) && <Count>{`${done} of ${total} done`}</Count>}>
      <Loaded query={query}>
        {(todos) => (
          <Lines>
            {todos.map((todo) => (
              <TodoLine key={todo.id} todo={todo} />
            ))}
            {mayEdit ? <NewTodo /> : total === 0 && <chakra.li color="fg.subtle">None</chakra.li>}
          </Lines>
        )}
      </Loaded>
    </Section>
  );
}
