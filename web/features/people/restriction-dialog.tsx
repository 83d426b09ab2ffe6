import { useWatch } from 'react-hook-form';
import { z } from 'zod';
import { requiredLine } from '#shared/domain/common/fields.ts';
import { type User, userFields } from '#shared/domain/people/people.ts';
import { ProjectField } from '#web/components/projects/project-field.tsx';
import { SelectField } from '#web/ui/form/fields.tsx';
import { FormDialog, useZodForm } from '#web/ui/form/form.tsx';
import { optionsOfPeople, useSaveUser } from './queries.ts';
import type { Restriction } from './restrictions.ts';

const RestrictionForm = z.object({
  email: requiredLine(),
  onlyProjects: userFields.shape.onlyProjects.unwrap(),
});

interface Props {
  restriction: Restriction;
  candidates: User[];
  /** Someone who is on the list already, and whose projects are to change. */
  listed?: User;
  onClose: () => void;
}

export function RestrictionDialog({
  restriction: { field, action, description },
  candidates,
  listed,
  onClose,
}: Props) {
  const form = useZodForm(RestrictionForm, {
    email: listed?.email ?? '',
    onlyProjects: listed?.onlyProjects ?? [],
  });
  const { control } = form;
  const save = useSaveUser(useWatch({ control, name: 'email' }));
  const isWhitelist = field === 'onlyProjects';
  return (
    <FormDialog
      title={listed ? `Projects of ${listed.name}` : action}
      action="Save"
      form={form}
      onClose={onClose}
      onSubmit={async ({ email, onlyProjects }) => {
        const user = listed ?? candidates.find((candidate) => candidate.email === email);
        if (user && (await save(user, { [field]: isWhitelist ? onlyProjects : true }))) onClose();
      }}
    >
      {!listed && (
        <SelectField
          control={control}
          name="email"
          label="Person"
          placeholder="Choose a person"
          empty=""
          hint={description}
          options={optionsOfPeople(candidates)}
          required
        />
      )}
      {isWhitelist && (
        <ProjectField
          control={control}
          name="onlyProjects"
          label="Projects"
          placeholder="No project at all"
          hint="Search by name or client. For a project that you can't open yourself, paste its id."
          among={['ne', 'status', 'deleted']}
          creatable
        />
      )}
    </FormDialog>
  );
}
