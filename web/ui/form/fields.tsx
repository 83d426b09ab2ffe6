import { Input, Stack, Switch, Text, Textarea } from '@chakra-ui/react';
import { useState } from 'react';
import { type FieldValues, useController, useWatch } from 'react-hook-form';
import { formatNumber, readNumber } from '#shared/domain/common/numbers.ts';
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

/** What a form holds for a typed number. Its schema refuses NaN, so unreadable text is never saved. */
export const numberIn = (text: string) => (text.trim() ? (readNumber(text).value ?? Number.NaN) : null);

/** Holds a number, or null while empty. A browser's own number box would drop the marks that it doesn't know. */
export function NumberField<Values extends FieldValues>(props: FieldProps<Values>) {
  const held: unknown = useWatch({ control: props.control, name: props.name });
  const [typed, setTyped] = useState<string>();
  // The form may have been reset since.
  const text = typed !== undefined && Object.is(numberIn(typed), held ?? null) ? typed : String(held ?? '');
  const { value, problem } = readNumber(text);
  const isRespelt = value !== undefined && /[^\d.]/.test(text.trim());
  return (
    <Field
      {...props}
      hint={isRespelt ? `Read as ${formatNumber(value)}` : props.hint}
      error={(text.trim() && problem) || props.error}
    >
      {(field) => (
        <Input
          {...field}
          inputMode="decimal"
          autoComplete="off"
          value={text}
          placeholder={props.placeholder}
          onChange={({ target }) => {
            setTyped(target.value);
            field.onChange(numberIn(target.value));
          }}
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
