import { Fieldset, SimpleGrid, Textarea } from '@chakra-ui/react';
import { useNavigate } from 'react-router';
import { clientApi } from '#shared/contracts/clients.ts';
import {
  type Client,
  type ClientFields,
  clientDefaults,
  clientFields,
  clientLabels,
} from '#shared/domain/clients/client.ts';
import { api } from '#web/api/client.ts';
import { useApiMutation } from '#web/api/mutations.ts';
import { useSave } from '#web/api/save.ts';
import { paths } from '#web/components/navigation/paths.ts';
import { Field } from '#web/ui/form/field.tsx';
import { withFieldErrors } from '#web/ui/form/field-errors.ts';
import { LinesField, TextField } from '#web/ui/form/fields.tsx';
import { FormDialog, useZodForm } from '#web/ui/form/form.tsx';
import { Rows } from '#web/ui/form/rows.tsx';

const contactLabels = { name: 'Contact name', email: 'E-mail', role: 'Role', phone: 'Phone' } as const;

/** Edits `client`, as it was when the dialog opened, or adds one. */
export function ClientDialog({ client, onClose }: { client?: Client; onClose: () => void }) {
  const navigate = useNavigate();
  const form = useZodForm(clientFields, client ?? { ...clientDefaults, name: '' });
  const { save } = useSave<ClientFields, Client>({
    send: (body) => api.call(clientApi.update, { params: { id: client?.id ?? '' }, body }),
    labels: clientLabels,
    success: 'Client Updated',
    failure: 'Client Update Failed',
    invalidates: [clientApi.list, clientApi.get, clientApi.projects, clientApi.quotes],
  });
  const create = useApiMutation(clientApi.create, {
    success: 'Client Created',
    failure: 'Client Creation Failed',
    invalidates: [clientApi.list],
    onSuccess: ({ id }) => navigate(paths.client(id)),
  });
  const { control } = form;
  const field = (name: keyof ClientFields) => ({ control, name, label: clientLabels[name] });

  return (
    <FormDialog
      size="xl"
      title={client ? `Edit ${client.name}` : 'New client'}
      action={client ? 'Save' : 'Create client'}
      form={form}
      onClose={onClose}
      onSubmit={withFieldErrors(form, async (values) => {
        if (await (client ? save(client, values) : create.mutateAsync({ body: values }))) onClose();
      })}
    >
      <SimpleGrid columns={2} gap="4">
        <TextField {...field('name')} required />
        <TextField {...field('website')} placeholder="https://" />
        <LinesField
          {...field('aliases')}
          hint="One to a line. Projects and quotes under these names count too"
        />
        <LinesField {...field('hubspot')} hint="One link or reference to a line" />
      </SimpleGrid>
      <Fieldset.Root>
        <Fieldset.Legend color="fg">{clientLabels.contacts}</Fieldset.Legend>
        <Fieldset.Content mt="1.5!">
          <Rows
            control={control}
            name="contacts"
            noun="contact"
            columns="3fr 4fr 3fr 2.5fr"
            blank={() => ({ name: '', email: '', role: '', phone: '' })}
          >
            {(index) =>
              (['name', 'email', 'role', 'phone'] as const).map((part) => (
                <TextField
                  key={part}
                  control={control}
                  name={`contacts.${index}.${part}`}
                  label={contactLabels[part]}
                  placeholder={contactLabels[part]}
                  hideLabel
                />
              ))
            }
          </Rows>
        </Fieldset.Content>
      </Fieldset.Root>
      <Field
        control={control}
        name="notes"
        label={clientLabels.notes}
        hint="All staff can read a client's record"
      >
        {(notes) => <Textarea {...notes} value={String(notes.value)} rows={3} />}
      </Field>
    </FormDialog>
  );
}
