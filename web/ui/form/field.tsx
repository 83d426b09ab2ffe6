import { Field as Chakra } from '@chakra-ui/react';
import { type ReactNode, use } from 'react';
import {
  type Control,
  type ControllerRenderProps,
  type FieldPath,
  type FieldValues,
  useController,
} from 'react-hook-form';
import { IsClosing } from './saving.ts';

export interface FieldProps<Values extends FieldValues> {
  control: Control<Values>;
  name: FieldPath<Values>;
  label: string;
  /** Keeps the label for screen readers alone, as in a row of a list. */
  hideLabel?: boolean;
  hint?: ReactNode;
  /** Said instead of the schema's message, where that is meant for API callers. */
  error?: string;
  placeholder?: string;
  required?: boolean;
  disabled?: boolean;
}

/** The error of a list sits on the item at fault. */
function messageIn(error: unknown): string | undefined {
  if (typeof error !== 'object' || error === null) return undefined;
  if ('message' in error && typeof error.message === 'string') return error.message;
  return Object.values(error).map(messageIn).find(Boolean);
}

/** A label, a hint and the validation error, around the control that `children` renders. */
export function Field<Values extends FieldValues>({
  control,
  name,
  label,
  hideLabel,
  hint,
  error,
  required,
  disabled,
  children,
}: FieldProps<Values> & { children: (field: ControllerRenderProps<Values>) => ReactNode }) {
  const { field, fieldState } = useController({ control, name });
  return (
    <Chakra.Root
      invalid={fieldState.invalid}
      required={required}
      disabled={disabled}
      readOnly={use(IsClosing)}
      minW="0"
    >
      <Chakra.Label srOnly={hideLabel}>
        {label}
        <Chakra.RequiredIndicator color="fg.subtle" />
      </Chakra.Label>
      {children(field)}
      {hint && <Chakra.HelperText>{hint}</Chakra.HelperText>}
      <Chakra.ErrorText>{error ?? messageIn(fieldState.error)}</Chakra.ErrorText>
    </Chakra.Root>
  );
}
