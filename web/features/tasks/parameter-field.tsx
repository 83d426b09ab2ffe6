import { HStack, RadioGroup } from '@chakra-ui/react';
import type { Control, FieldPath } from 'react-hook-form';
import type { CheckParameter } from '#shared/catalogue/definition.ts';
import { Field } from '#web/ui/form/field.tsx';
import { SelectField, TextField } from '#web/ui/form/fields.tsx';
import type { Choices } from './check-choices.ts';

interface ParameterFieldProps {
  parameter: CheckParameter;
  control: Control<Choices>;
  name: FieldPath<Choices>;
}

/** One parameter of a check, as text, a dropdown or a radio group. */
export function ParameterField({ parameter, ...binding }: ParameterFieldProps) {
  const { name: label, description: hint, placeholder, required, choices } = parameter;
  const field = { ...binding, label, hint, required };
  if (!choices) return <TextField {...field} placeholder={placeholder} />;
  if (choices.as === 'dropdown') {
    // An optional one shows its placeholder for "none", which must not stand in the list twice.
    const values = choices.options.filter((value) => required || value !== placeholder);
    const options = values.map((value) => ({ value, label: value }));
    const hasBlank = !required || !values.includes(placeholder);
    return (
      <SelectField {...field} options={options} empty="" placeholder={hasBlank ? placeholder : undefined} />
    );
  }
  return (
    <Field {...field}>
      {({ ref, value, onChange }) => (
        <RadioGroup.Root
          size="sm"
          aria-label={label}
          value={value ? String(value) : null}
          onValueChange={(chosen) => onChange(chosen.value)}
        >
          <HStack gap="5" h="8">
            {choices.options.map((option, index) => (
              <RadioGroup.Item key={option} value={option}>
                <RadioGroup.ItemHiddenInput ref={index === 0 ? ref : undefined} />
                <RadioGroup.ItemIndicator />
                <RadioGroup.ItemText>{option}</RadioGroup.ItemText>
              </RadioGroup.Item>
            ))}
          </HStack>
        </RadioGroup.Root>
      )}
    </Field>
  );
}
