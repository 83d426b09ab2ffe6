import { useMemo } from 'react';
import type { FieldValues } from 'react-hook-form';
import { useColleagues } from '#web/api/people.ts';
import type { FieldProps } from '#web/ui/form/field.tsx';
import { MultiSelectField } from '#web/ui/form/fields.tsx';

/** Holds a list of colleagues' addresses. */
export function PeopleField<Values extends FieldValues>(props: FieldProps<Values>) {
  const colleagues = useColleagues();
  const options = useMemo(
    () =>
      colleagues
        .filter(({ disabled }) => !disabled)
        .map(({ email, name }) => ({ value: email, label: name })),
    [colleagues],
  );
  return <MultiSelectField placeholder="Add people" options={options} {...props} />;
}
