import { useMemo } from 'react';
import type { FieldValues } from 'react-hook-form';
import { useColleagues } from '#web/api/people.ts';
import type { FieldProps } from '#web/ui/form/field.tsx';
import { MultiSelectField } from '#web/ui/form/fields.tsx';

/** Holds a list of colleagues' addresses. With `among`, it offers only those. */
export function PeopleField<Values extends FieldValues>({
  among,
  ...props
}: FieldProps<Values> & { among?: string[] }) {
  const colleagues = useColleagues();
  const options = useMemo(
    () =>
      colleagues
        .filter(({ email, disabled }) => !disabled && (among?.includes(email) ?? true))
        .map(({ email, name }) => ({ value: email, label: name })),
    [colleagues, among],
  );
  return <MultiSelectField placeholder="Add people" options={options} {...props} />;
}
