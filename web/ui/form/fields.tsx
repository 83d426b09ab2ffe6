import { Input, Stack, Switch, Text, Textarea } from '@chakra-ui/react';
import { type FieldValues, useController } from 'react-hook-form';
import { type Option, Select } from '#web/ui/inputs.tsx';
import { MultiSelect } from '#web/ui/multi-select.tsx';
import { Field, type FieldProps } from './field.tsx';

export function TextField<Values extends FieldValues>(props: FieldProps<Values>) {
  return (
    <Field {...props}>
      {(field) => (
        <Input {...field} value={field.value ?? ''} placeholder={props.placeholder} autoComplete="off" />
      )}
    </Field>
  );
}

/** Holds a list of short texts, typed one to a line. */
export function LinesField<Values extends FieldValues>(props: FieldProps<Values>) {
  return (
    <Field {...props}>
      {({ ref, value, onChange }) => (
        <Textarea
          ref={ref}
          rows={3}
          defaultValue={[value ?? []].flat().join('\n')}
          onChange={({ target }) => onChange(target.value.split('\n').filter((line) => line.trim()))}
        />
      )}
    </Field>
  );
}

/** Holds a number, or null while empty. */
export function NumberField<Values extends FieldValues>(props: FieldProps<Values>) {
  return (
    <Field {...props}>
      {(field) => (
        <Input
          {...field}
          type="number"
          step="any"
          value={field.value ?? ''}
          placeholder={props.placeholder}
          onChange={({ target }) => field.onChange(target.value === '' ? null : target.valueAsNumber)}
        />
      )}
    </Field>
  );
}

/** Holds YYYY-MM-DD, or null while empty. */
export function DateField<Values extends FieldValues>(props: FieldProps<Values>) {
  return (
    <Field {...props}>
      {(field) => (
        <Input
          {...field}
          type="date"
          value={field.value ?? ''}
          onChange={({ target }) => field.onChange(target.value || null)}
        />
      )}
    </Field>
  );
}

/** With a `placeholder` it may be left empty, and then holds `empty`. */
export function SelectField<Values extends FieldValues>({
  options,
  empty = null,
  ...props
}: FieldProps<Values> & { options: Option[]; empty?: '' | null }) {
  return (
    <Field {...props}>
      {({ ref, value, onChange }) => (
        <Select
          ref={ref}
          options={options}
          placeholder={props.placeholder}
          value={value ?? ''}
          onChange={(chosen) => onChange(chosen || empty)}
        />
      )}
    </Field>
  );
}

export function MultiSelectField<Values extends FieldValues>({
  options,
  creatable,
  ...props
}: FieldProps<Values> & { options: Option[]; creatable?: boolean }) {
  return (
    <Field {...props}>
      {({ ref, value, onChange }) => (
        <MultiSelect
          ref={ref}
          options={options}
          creatable={creatable}
          placeholder={props.placeholder}
          value={value ?? []}
          onChange={onChange}
        />
      )}
    </Field>
  );
}

export function SwitchField<Values extends FieldValues>({
  control,
  name,
  label,
  hint,
  disabled,
}: FieldProps<Values>) {
  const { field } = useController({ control, name });
  return (
    <Stack gap="0.5" align="start">
      <Switch.Root
        checked={Boolean(field.value)}
        disabled={disabled}
        onCheckedChange={({ checked }) => field.onChange(checked)}
      >
        <Switch.HiddenInput ref={field.ref} />
        <Switch.Control />
        <Switch.Label>{label}</Switch.Label>
      </Switch.Root>
      {hint && (
        <Text ps="2.625rem" textStyle="xs" color="fg.muted">
          {hint}
        </Text>
      )}
    </Stack>
  );
}
