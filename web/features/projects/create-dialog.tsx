import { SimpleGrid, Switch } from '@chakra-ui/react';
import { type UseFormReturn, useWatch } from 'react-hook-form';
import { z } from 'zod';
import { ProjectCreate, ProjectPatch, projectApi } from '#shared/contracts/project.ts';
import { slackFlag } from '#shared/contracts/slack.ts';
import type { Principal } from '#shared/domain/people/people.ts';
import { projectStatuses, selectableStatuses } from '#shared/domain/projects/project-status.ts';
import { api } from '#web/api/client.ts';
import { useMe } from '#web/api/people.ts';
import { ClientField } from '#web/components/clients/client-field.tsx';
import { MarkdownField } from '#web/components/editing/markdown-field.tsx';
import { SlackSwitch } from '#web/components/notifications/slack-switch.tsx';
import { DateRangeField } from '#web/ui/form/date-range-field.tsx';
import { withFieldErrors } from '#web/ui/form/field-errors.ts';
import { SelectField, SwitchField } from '#web/ui/form/fields.tsx';
import { FormDialog, useZodForm } from '#web/ui/form/form.tsx';
import { optionsOf } from '#web/ui/inputs.tsx';
import {
  CreatedInput,
  type InputProps,
  NameInput,
  OptionsInput,
  RoleInput,
  TemplatesInput,
  TypeInput,
} from './project-inputs.tsx';
import { useNewProject } from './queries.ts';
import type { Variety } from './variety.ts';

const NewProject = ProjectPatch.and(z.object(slackFlag));

function startingValues(variety: Variety, me: Principal): ProjectPatch {
  if (variety === 'template') return { name: '', kind: 'template', type: 'audit' };
  return {
    name: '',
    type: variety === 'incident' ? 'incident' : 'audit',
    [me.bd ? 'bd' : 'assignees']: [me.email],
  };
}

function EngagementInputs({ control }: InputProps) {
  const typed = { control, type: useWatch({ control, name: 'type' }) ?? 'audit' };
  const isIncident = typed.type === 'incident';
  return (
    <>
      <SimpleGrid columns={2} gapX="3" gapY="4">
        {!isIncident && <TypeInput control={control} variety="project" />}
        <ClientField control={control} name="client" label="Client" />
        {isIncident && <OptionsInput {...typed} name="platform" />}
        <RoleInput {...typed} name="assignees" />
        <RoleInput {...typed} name="reviewer" />
        {!isIncident && (
          <>
            <RoleInput {...typed} name="bd" />
            <DateRangeField control={control} name="schedule" label="Schedule" />
            <OptionsInput {...typed} name="language" />
            <OptionsInput {...typed} name="tags" />
          </>
        )}
      </SimpleGrid>
      {isIncident && <OptionsInput {...typed} name="tags" />}
      <TemplatesInput {...typed} />
    </>
  );
}

/** The server takes a status only together with `created`, which therefore stands for the whole choice. */
function HistoryInputs({ form: { control, setValue } }: { form: UseFormReturn<ProjectPatch> }) {
  const isOld = useWatch({ control, name: 'created' }) !== undefined;
  function toggle(on: boolean) {
    setValue('created', on ? Date.now() : undefined);
    setValue('status', on ? 'delivered' : undefined);
    setValue('pending', undefined);
  }
  return (
    <>
      <Switch.Root checked={isOld} onCheckedChange={({ checked }) => toggle(checked)}>
        <Switch.HiddenInput />
        <Switch.Control />
        <Switch.Label>Bring in an old project</Switch.Label>
      </Switch.Root>
      {isOld && (
        <>
          <SimpleGrid columns={2} gap="3">
            <CreatedInput control={control} />
            <SelectField
              control={control}
              name="status"
              label="Status"
              options={optionsOf(projectStatuses, selectableStatuses)}
            />
          </SimpleGrid>
          <SwitchField
            control={control}
            name="pending"
            label="Pending"
            hint="Without this flag, a project from before 2022 keeps its status."
          />
        </>
      )}
    </>
  );
}

export function CreateDialog({ variety, onClose }: { variety: Variety; onClose: () => void }) {
  const me = useMe();
  const form = useZodForm<ProjectPatch>(NewProject, startingValues(variety, me));
  const { control } = form;
  const create = useNewProject(
    (values) => api.call(projectApi.create, { body: ProjectCreate.parse(values) }),
    {
      success: 'Project Created',
      failure: 'Project Creation Failed',
    },
  );
  return (
    <FormDialog
      size="lg"
      title={`New ${variety}`}
      action={`Create ${variety}`}
      form={form}
      onSubmit={withFieldErrors(form, create)}
      onClose={onClose}
    >
      {variety === 'template' ? (
        <>
          <SimpleGrid templateColumns="1fr 10rem" gap="3">
            <NameInput control={control} name="name" />
            <TypeInput control={control} variety={variety} />
          </SimpleGrid>
          <MarkdownField
            control={control}
            name="description"
            label="Description"
            placeholder="When to use it"
          />
        </>
      ) : (
        <>
          <SimpleGrid templateColumns="1fr 10rem" gap="3">
            <NameInput control={control} name="name" />
            <NameInput control={control} name="abbreviation" />
          </SimpleGrid>
          <EngagementInputs control={control} />
          <SlackSwitch control={control} />
          {me.superadmin && <HistoryInputs form={form} />}
        </>
      )}
    </FormDialog>
  );
}
