import { Textarea } from '@chakra-ui/react';
import { useWatch } from 'react-hook-form';
import { autotestApi } from '#shared/contracts/autotest.ts';
import { pocApi } from '#shared/contracts/poc.ts';
import { taskApi } from '#shared/contracts/task.ts';
import { ANY_ACCOUNT, OwnProperty } from '#shared/domain/proofs/autotest.ts';
import type { TaskRequest } from '#shared/domain/tasks/task.ts';
import { useApiMutation } from '#web/api/mutations.ts';
import { useProject } from '#web/api/project.ts';
import { useApi } from '#web/api/queries.ts';
import { Field } from '#web/ui/form/field.tsx';
import { TextField } from '#web/ui/form/fields.tsx';
import { FormDialog, useZodForm } from '#web/ui/form/form.tsx';
import { Select } from '#web/ui/inputs.tsx';
import { invalidates } from './request-actions.tsx';

/** Adds an auditor's own property, and has its contract tested. It closes with the new request's id. */
export function PropertyDialog({ contract, onClose }: { contract?: string; onClose(rid?: string): void }) {
  const { pid, sources } = useProject();
  const form = useZodForm(OwnProperty, {
    contract: contract ?? '',
    expression: '',
    statement: '',
    setUp: '',
  });
  const [setUp, named] = useWatch({ control: form.control, name: ['setUp', 'contract'] });
  const source = sources.find(({ selected }) => selected)?.sid ?? '';
  const { data: setUps = [] } = useApi(
    pocApi.setUps,
    { params: { pid }, query: { source } },
    { enabled: Boolean(source) },
  );
  function startFrom(index: string) {
    const chosen = index ? setUps[Number(index)] : undefined;
    form.setValue('setUp', chosen?.path ?? '');
    form.setValue('contract', chosen?.contract ?? contract ?? '');
  }
  const create = useApiMutation(autotestApi.create, { failure: 'Property Not Added', invalidates });
  const run = useApiMutation(taskApi.schedule, {
    success: '1 task queued',
    failure: 'The Test Was Not Queued',
    invalidates: [taskApi.list],
  });

  async function submit(body: OwnProperty) {
    const { rid } = await create.mutateAsync({ params: { pid }, body });
    const taskRequests: TaskRequest[] = [
      body.setUp
        ? { checkId: 'foundry-properties', env: { PROPERTY: rid }, autoadd: true }
        : { checkId: 'autotest', env: { CONTRACT: body.contract, CONTRACTS_DIR: '.' } },
    ];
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
      {setUps.length > 0 && (
        <Field control={form.control} name="setUp" label="Start from">
          {() => (
            <Select
              placeholder="One contract, which Assay deploys"
              options={setUps.map((one, index) => ({
                value: String(index),
                label: `${one.contract} (${one.path})`,
              }))}
              value={
                setUp ? String(setUps.findIndex((one) => one.path === setUp && one.contract === named)) : ''
              }
              onChange={startFrom}
            />
          )}
        </Field>
      )}
      {!setUp && (
        <TextField control={form.control} name="contract" label="Contract" placeholder="Vault" required />
      )}
      <Field
        control={form.control}
        name="expression"
        label="Solidity expression"
        hint={
          setUp
            ? `It should be true after every call to any contract that ${named} deploys. It sees the variables of ${named}.`
            : `It should be true after every call. It sees what the contract's own code sees, and "${ANY_ACCOUNT}" stands for each account in turn.`
        }
        required
      >
        {(field) => (
          <Textarea
            {...field}
            rows={3}
            fontFamily="mono"
            spellCheck={false}
            placeholder={
              setUp
                ? 'token.balanceOf(address(vault)) >= vault.totalAssets()'
                : `balances[${ANY_ACCOUNT}] <= totalSupply`
            }
          />
        )}
      </Field>
      <TextField control={form.control} name="statement" label="In words, for the report" />
    </FormDialog>
  );
}
