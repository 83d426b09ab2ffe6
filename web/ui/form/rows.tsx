import { type ButtonProps, Grid, Stack } from '@chakra-ui/react';
import { Plus, X } from 'lucide-react';
import type { ReactNode } from 'react';
import {
  type ArrayPath,
  type Control,
  type FieldArray,
  type FieldValues,
  useFieldArray,
} from 'react-hook-form';
import { Button, IconButton } from '#web/ui/button.tsx';

export function AddButton({ children, ...rest }: ButtonProps) {
  return (
    <Button size="xs" alignSelf="start" color="fg.muted" borderStyle="dashed" {...rest}>
      <Plus /> {children}
    </Button>
  );
}

interface RowsProps<Values extends FieldValues, Name extends ArrayPath<Values>> {
  control: Control<Values>;
  name: Name;
  /** What one row is, in lower case. */
  noun: string;
  /** The grid's columns, one for each field of a row. */
  columns: string;
  blank: () => FieldArray<Values, Name>;
  children: (index: number) => ReactNode;
}

/** A list of records in a form, one to a row. */
export function Rows<Values extends FieldValues, Name extends ArrayPath<Values>>({
  control,
  name,
  noun,
  columns,
  blank,
  children,
}: RowsProps<Values, Name>) {
  const { fields, append, remove } = useFieldArray({ control, name });
  return (
    <Stack gap="2">
      {fields.map(({ id }, index) => (
        <Grid
          key={id}
          role="group"
          aria-label={`${noun} ${index + 1}`}
          templateColumns={`${columns} auto`}
          gap="1.5"
          alignItems="start"
        >
          {children(index)}
          <IconButton variant="ghost" color="fg.muted" aria-label="Remove" onClick={() => remove(index)}>
            <X />
          </IconButton>
        </Grid>
      ))}
      <AddButton onClick={() => append(blank())}>Add {noun}</AddButton>
    </Stack>
  );
}
