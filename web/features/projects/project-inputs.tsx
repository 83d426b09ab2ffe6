import { Input, Span } from '@chakra-ui/react';
import { type Control, useWatch } from 'react-hook-form';
import type { ProjectPatch } from '#shared/contracts/project.ts';
import { projectLabels } from '#shared/domain/projects/project.ts';
import {
  type OptionField,
  type ProjectType,
  projectOptions,
} from '#shared/domain/projects/project-options.ts';
import { PeopleField } from '#web/components/people/people-field.tsx';
import { Field } from '#web/ui/form/field.tsx';
import { MultiSelectField, SelectField, TextField } from '#web/ui/form/fields.tsx';
import { localDay } from '#web/ui/today.ts';
import { useIsInUse, useTemplates } from './queries.ts';
import { labelled, typeOptions, type Variety } from './variety.ts';

export interface InputProps {
  control: Control<ProjectPatch>;
}

/** Labels and option lists follow the type. */
type TypedProps = InputProps & { type: ProjectType };

/** A name in use is only pointed out: a second audit of the same code may well share it. */
export function NameInput({
  control,
  name,
  pid,
}: InputProps & { name: 'name' | 'abbreviation'; pid?: string }) {
  const inUse = useIsInUse(name, useWatch({ control, name }) ?? '', pid);
  return (
    <TextField
      control={control}
      name={name}
      label={projectLabels('audit')[name]}
      required={name === 'name'}
      hint={inUse && <Span color="fg.warning">This {name} is in use</Span>}
    />
  );
}

export function TypeInput({ control, variety }: InputProps & { variety: Variety }) {
  return <SelectField control={control} name="type" label="Type" options={typeOptions(variety)} />;
}

export function OptionsInput({ control, type, name }: TypedProps & { name: OptionField }) {
  return (
    <MultiSelectField
      control={control}
      name={name}
      label={projectLabels(type)[name]}
      options={labelled(projectOptions[type][name])}
      creatable
    />
  );
}

export function RoleInput({ control, type, name }: TypedProps & { name: 'assignees' | 'reviewer' | 'bd' }) {
  return <PeopleField control={control} name={name} label={projectLabels(type)[name]} />;
}

/** Templates of the project's own type come first. */
export function TemplatesInput({ control, type }: TypedProps) {
  const options = (useTemplates().data ?? [])
    .toSorted((a, b) => Number(b.type === type) - Number(a.type === type))
    .map(({ pid, name }) => ({ value: pid, label: name }));
  return (
    <MultiSelectField
      control={control}
      name="templates"
      label="Templates"
      options={options}
      hint="Each adds its standard findings, and fills the report's empty texts."
    />
  );
}

/** Holds noon of the chosen day, which is the same day in most colleagues' time zones too. */
export function CreatedInput({ control }: InputProps) {
  return (
    <Field control={control} name="created" label="Created" error="Give a whole date">
      {({ ref, value, onChange }) => (
        <Input
          ref={ref}
          type="date"
          autoFocus
          defaultValue={value ? localDay(Number(value)) : ''}
          onChange={({ target }) => onChange(Date.parse(`${target.value}T12:00`))}
        />
      )}
    </Field>
  );
}
