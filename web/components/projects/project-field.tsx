import { useState } from 'react';
import { type FieldValues, useWatch } from 'react-hook-form';
import type { Condition } from '#shared/domain/common/filter.ts';
import { useNamesOfProjects, useProjectSearch } from '#web/api/project-search.ts';
import { useDebounced } from '#web/ui/debounce.ts';
import { Field, type FieldProps } from '#web/ui/form/field.tsx';
import { MultiSelect } from '#web/ui/multi-select.tsx';
import { reasonOf } from '#web/ui/toast.tsx';

interface Props<Values extends FieldValues> extends FieldProps<Values> {
  /** The projects on offer. */
  among: Condition;
  /** Holds one pid, or the empty string, instead of a list. */
  single?: boolean;
  /** Also takes whatever is typed as a pid. */
  creatable?: boolean;
}

/** Holds a list of pids. A firm has too many projects to list, so it asks the server for those that match. */
export function ProjectField<Values extends FieldValues>({
  among,
  single,
  creatable,
  ...props
}: Props<Values>) {
  const [typed, setTyped] = useState('');
  const text = useDebounced(typed);
  const { data = [], isFetching, error } = useProjectSearch(text, among);
  const chosen: string[] = [useWatch({ control: props.control, name: props.name }) || []].flat();
  const names = useNamesOfProjects(chosen);
  const options = data.map(({ pid, name }) => ({ value: pid, label: name }));
  return (
    <Field {...props} hint={error ? reasonOf(error) : props.hint}>
      {({ ref, onChange }) => (
        <MultiSelect
          ref={ref}
          options={options}
          search={{ onType: setTyped, isPending: isFetching || text !== typed, labels: names }}
          creatable={creatable}
          placeholder={props.placeholder}
          value={chosen}
          onChange={(pids) => onChange(single ? (pids.at(-1) ?? '') : pids)}
        />
      )}
    </Field>
  );
}
