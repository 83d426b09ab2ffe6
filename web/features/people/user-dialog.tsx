import { Fieldset, SimpleGrid } from '@chakra-ui/react';
import { userApi } from '#shared/contracts/people.ts';
import type { Firm } from '#shared/domain/people/firm.ts';
import { User, userDefaults } from '#shared/domain/people/people.ts';
import { userLabels } from '#shared/domain/people/people-labels.ts';
import { useApiMutation } from '#web/api/mutations.ts';
import { useMe } from '#web/api/people.ts';
import { explained } from '#web/ui/form/explained.ts';
import { withFieldErrors } from '#web/ui/form/field-errors.ts';
import { NumberField, SelectField, SwitchField, TextField } from '#web/ui/form/fields.tsx';
import { FormDialog, useZodForm } from '#web/ui/form/form.tsx';
import { showUsers, useSaveUser } from './queries.ts';

const UserForm = User.omit({ rev: true, mayFork: true, denied: true, onlyProjects: true }).extend({
  capacity: explained(User.shape.capacity, 'Enter a number from 0 to 7'),
});

const hints = {
  reviewer: 'Edits templates and the finding library, and forks projects.',
  bd: 'Works in business development.',
  admin: 'Edits people, units and settings.',
  superadmin: 'Opens every project, deletes projects and makes admins.',
  disabled: 'Is locked out at once, API tokens included. Their work stays.',
};

/** Edits `user`, as it was when the dialog opened, or adds one. */
export function UserDialog({ user, firm, onClose }: { user?: User; firm: Firm; onClose: () => void }) {
  const me = useMe();
  const form = useZodForm(UserForm, user ?? { ...userDefaults, name: '', email: '' });
  const save = useSaveUser(user?.email ?? '');
  const create = useApiMutation(userApi.create, {
    success: 'User Added',
    failure: 'User Creation Failed',
    invalidates: showUsers,
  });
  const isMe = user?.email === me.email;
  const field = (name: keyof typeof UserForm.shape) => ({
    control: form.control,
    name,
    label: userLabels[name],
  });
  const flag = (name: keyof typeof hints) => ({ ...field(name), hint: hints[name] });

  return (
    <FormDialog
      title={user ? `Edit ${user.name}` : 'Add a user'}
      action={user ? 'Save' : 'Add user'}
      form={form}
      onClose={onClose}
      onSubmit={withFieldErrors(form, async (values) => {
        if (await (user ? save(user, values) : create.mutateAsync({ body: values }))) onClose();
      })}
    >
      <TextField {...field('name')} required />
      <TextField
        {...field('email')}
        required={!user}
        disabled={Boolean(user)}
        hint={!user && `On a company domain: ${firm.domains.join(', ')}`}
      />
      <SimpleGrid columns={2} gap="3">
        <SelectField
          {...field('unit')}
          empty=""
          placeholder="No unit"
          options={firm.units.map(({ name }) => ({ value: name, label: name }))}
        />
        <NumberField {...field('capacity')} hint="Days a week" />
      </SimpleGrid>
      <Fieldset.Root>
        <Fieldset.Legend color="fg">Rights</Fieldset.Legend>
        <Fieldset.Content mt="2.5!" gap="3">
          <SwitchField {...flag('reviewer')} />
          <SwitchField {...flag('bd')} />
          {me.superadmin && <SwitchField {...flag('admin')} />}
          {me.superadmin && <SwitchField {...flag('superadmin')} disabled={isMe} />}
          {user && !isMe && <SwitchField {...flag('disabled')} />}
        </Fieldset.Content>
      </Fieldset.Root>
    </FormDialog>
  );
}
