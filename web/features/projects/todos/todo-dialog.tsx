import { SimpleGrid } from '@chakra-ui/react';
import { useState } from 'react';
import { workStatuses } from '#shared/domain/common/work-status.ts';
import { peopleOf } from '#shared/domain/projects/project.ts';
import { priorities, type Todo, type TodoFields, todoFields } from '#shared/domain/projects/todo.ts';
import { useMe } from '#web/api/people.ts';
import { useProject } from '#web/api/project.ts';
import { MarkdownField } from '#web/components/editing/markdown-field.tsx';
import { PeopleField } from '#web/components/people/people-field.tsx';
import { DateField, SelectField, TextField } from '#web/ui/form/fields.tsx';
import { FormDialog, useZodForm } from '#web/ui/form/form.tsx';
import { optionsOf } from '#web/ui/inputs.tsx';
import { todoLabels, useSaveTodo } from './mutations.ts';

export function TodoDialog({ todo, onClose }: { todo: Todo; onClose: () => void }) {
  const [opened] = useState(todo);
  const form = useZodForm(todoFields, opened);
  const { save } = useSaveTodo(opened);
  const field = (name: keyof TodoFields) => ({ control: form.control, name, label: todoLabels[name] });
  return (
    <FormDialog
      title="Edit to-do"
      action="Save"
      form={form}
      onSubmit={async (values) => (await save(opened, values)) && onClose()}
      onClose={onClose}
    >
      <TextField {...field('title')} required />
      <SimpleGrid columns={3} gap="3">
        <SelectField {...field('status')} options={optionsOf(workStatuses)} />
        <SelectField {...field('priority')} options={optionsOf(priorities)} />
        <DateField {...field('due')} />
      </SimpleGrid>
      <PeopleField
        {...field('assignees')}
        among={[...peopleOf(useProject()), useMe().email, ...opened.assignees]}
      />
      <MarkdownField {...field('notes')} />
    </FormDialog>
  );
}
