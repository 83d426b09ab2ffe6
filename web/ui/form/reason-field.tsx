import type { Control, FieldValues, Path } from 'react-hook-form';
import { TextField } from './fields.tsx';

/** Offered once a severity or a status has been changed. */
export function ReasonField<Values extends FieldValues>(props: {
  control: Control<Values>;
  name: Path<Values>;
}) {
  return (
    <TextField
      {...props}
      label="Reason for the change"
      placeholder="Optional. The history keeps it for the team"
    />
  );
}
