import { Text } from '@chakra-ui/react';
import { Ask, projectApi } from '#shared/contracts/project.ts';
import { useApiMutation } from '#web/api/mutations.ts';
import { useNameOf } from '#web/api/people.ts';
import { useProject } from '#web/api/project.ts';
import { PeopleField } from '#web/components/people/people-field.tsx';
import { withFieldErrors } from '#web/ui/form/field-errors.ts';
import { TextField } from '#web/ui/form/fields.tsx';
import { FormDialog, useZodForm } from '#web/ui/form/form.tsx';

/** Brings the people of an affected project into the open incident. `people` are known to be the ones to ask. */
export function AskDialog({ people, onClose }: { people?: string[]; onClose: () => void }) {
  const { pid } = useProject();
  const nameOf = useNameOf();
  const form = useZodForm(Ask, { about: '', people: people ?? [], message: '' });
  const ask = useApiMutation(projectApi.ask, {
    success: ({ asked }) => `Asked ${asked.map(nameOf).join(', ')}`,
    failure: 'Nobody Was Asked',
    invalidates: [projectApi.get],
    onSuccess: onClose,
  });
  const { control } = form;
  return (
    <FormDialog
      size="md"
      title="Ask the affected project's lead"
      action="Ask"
      form={form}
      onClose={onClose}
      onSubmit={withFieldErrors(form, (body) => ask.mutateAsync({ params: { pid }, body }))}
    >
      <Text color="fg.muted">
        They get a mail and can open this incident, so that they can link their project and warn its client.
      </Text>
      {people ? (
        <PeopleField control={control} name="people" label="Ask" />
      ) : (
        <TextField control={control} name="about" label="Project or client" hint="Its full name." required />
      )}
      <TextField control={control} name="message" label="Message" />
    </FormDialog>
  );
}
