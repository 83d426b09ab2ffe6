import { Textarea } from '@chakra-ui/react';
import { autotestApi } from '#shared/contracts/autotest.ts';
import { taskApi } from '#shared/contracts/task.ts';
import { ANY_ACCOUNT, OwnProperty } from '#shared/domain/proofs/autotest.ts';
import { useApiMutation } from '#web/api/mutations.ts';
import { useProject } from '#web/api/project.ts';
import { Field } from '#web/ui/form/field.tsx';
import { TextField } from '#web/ui/form/fields.tsx';
import { FormDialog, useZodForm } from '#web/ui/form/form.tsx';
import { invalidates } from './request-actions.tsx';

/** Adds an auditor's own property, and has its contract tested. It closes with the new request's id. */
export function PropertyDialog({ contract, onClose }: { contract?: string; onClose(rid?: string): void }) {
  const { pid, sources } = useProject();
  const form = useZodForm(OwnProperty, { contract: contract ?? '', expression: '', statement: '' });
  const create = useApiMutation(autotestApi.create, { failure: 'Property Not Added', invalidates });
  const run = useApiMutation(taskApi.schedule, {
    success: '1 task queued',
    failure: 'The Test Was Not Queued',
    invalidates: [taskApi.list],
  });

  async function submit(body: OwnProperty) {
    const { rid } = await create.mutateAsync({ params: { pid }, body });
    const taskRequests = [{ checkId: 'autotest', env: { CONTRACT: body.contract, CONTRACTS_DIR: '.' } }];
    if (sources.length > 0) await run.mutateAsync({ body: { pid, taskRequests } }).catch(() => undefined);
    onClose(rid);
  }

  return (
    <FormDialog
      title="Add a property"
      action="Add and test"
      form={form}
      onSubmit={submit}
      onClose={() => onClose()}
    >
      <TextField control={form.control} name="contract" label="Contract" placeholder="Vault" required />
      <Field
        control={form.control}
        name="expression"
        label="Solidity expression"
        hint={`It should be true after every call. It sees what the contract's own code sees, and "${ANY_ACCOUNT}" stands for each account in turn.`}
        required
      >
        {(field) => (
          <Textarea
            {...field}
            rows={3}
            fontFamily="mono"
            spellCheck={false}
            placeholder={`balances[${ANY_ACCOUNT}] <= totalSupply`}
          />
        )}
      </Field>
      <TextField control={form.control} name="statement" label="In words, for the report" />
    </FormDialog>
  );
}
