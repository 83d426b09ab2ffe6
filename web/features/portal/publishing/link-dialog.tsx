import { Flex } from '@chakra-ui/react';
import { publishingApi } from '#shared/contracts/portal.ts';
import { useClientNamed } from '#web/api/clients.ts';
import { useApiMutation } from '#web/api/mutations.ts';
import { useProject } from '#web/api/project.ts';
import { Button } from '#web/ui/button.tsx';
import { Copyable } from '#web/ui/copyable.tsx';
import { Dialog, DialogBody, DialogFooter } from '#web/ui/dialog.tsx';
import { explained } from '#web/ui/form/explained.ts';
import { NumberField, SwitchField, TextField } from '#web/ui/form/fields.tsx';
import { FormDialog, useZodForm } from '#web/ui/form/form.tsx';
import { Notice } from '#web/ui/states.tsx';

const { body } = publishingApi.createLink;
const LinkForm = body.extend({ days: explained(body.shape.days.unwrap(), 'Enter whole days, up to a year') });

/** Asks whom the link is for, then shows it this once. */
export function LinkDialog({ onClose }: { onClose: () => void }) {
  const { pid, client } = useProject();
  const contacts = useClientNamed()(client)?.contacts ?? [];
  const form = useZodForm(LinkForm, { email: '', name: '', days: 30, send: true });
  const create = useApiMutation(publishingApi.createLink, {
    failure: 'Link Creation Failed',
    invalidates: [publishingApi.links],
  });

  if (create.data) {
    return (
      <Dialog title={`The link for ${create.data.name}`} size="lg" onClose={onClose}>
        <DialogBody>
          <Notice tone={create.variables.body.send ? 'info' : 'warning'}>
            {create.variables.body.send ? `It is on its way to ${create.data.email}.` : 'Copy it now.'} It
            won't be shown again, and whoever has it can read and reply in their name.
          </Notice>
          <Copyable what="Link" text={create.data.url} />
        </DialogBody>
        <DialogFooter>
          <Button variant="solid" onClick={onClose}>
            Done
          </Button>
        </DialogFooter>
      </Dialog>
    );
  }
  return (
    <FormDialog
      title="New link"
      action="Create link"
      form={form}
      onClose={onClose}
      onSubmit={(body) => create.mutateAsync({ params: { pid }, body })}
    >
      {contacts.length > 0 && (
        <Flex role="group" aria-label={`Contacts at ${client}`} wrap="wrap" gap="1.5">
          {contacts.map(({ id, name, email }) => (
            <Button key={id} size="xs" onClick={() => form.reset({ ...form.getValues(), name, email })}>
              {name}
            </Button>
          ))}
        </Flex>
      )}
      <TextField control={form.control} name="email" label="E-mail" required />
      <TextField control={form.control} name="name" label="Name" />
      <NumberField control={form.control} name="days" label="Expires after (days)" />
      <SwitchField control={form.control} name="send" label="Mail it to them" />
    </FormDialog>
  );
}
