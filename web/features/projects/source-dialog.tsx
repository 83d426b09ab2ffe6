import { z } from 'zod';
import { line } from '#shared/domain/common/fields.ts';
import { TextField } from '#web/ui/form/fields.tsx';
import { FormDialog, useZodForm } from '#web/ui/form/form.tsx';

const Values = z.object({ description: line(2000) });

interface SourceDialogProps {
  label: string;
  description?: string;
  /** Resolves to undefined when the user goes back to editing. */
  onSave: (description: string) => Promise<unknown>;
  onClose: () => void;
}

export function SourceDialog({ label, description = '', onSave, onClose }: SourceDialogProps) {
  const form = useZodForm(Values, { description });
  return (
    <FormDialog
      title={`Describe ${label}`}
      action="Save"
      form={form}
      onSubmit={async (values) => (await onSave(values.description)) && onClose()}
      onClose={onClose}
    >
      <TextField
        control={form.control}
        name="description"
        label="Description"
        placeholder="Such as: after the first fixes"
      />
    </FormDialog>
  );
}
