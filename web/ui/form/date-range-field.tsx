import { HStack, Input, Span } from '@chakra-ui/react';
import { type Ref, useId, useState } from 'react';
import type { FieldValues } from 'react-hook-form';
import { Field, type FieldProps } from './field.tsx';

interface DateRangeProps {
  label: string;
  days: string[];
  onChange: (days: string[]) => void;
  ref: Ref<HTMLInputElement>;
}

function DateRange({ label, days, onChange, ref }: DateRangeProps) {
  // Kept apart from `days`, so that the last day stays in its box while the first is retyped.
  const [range, setRange] = useState({
    first: days[0] ?? '',
    between: days.slice(1, -1),
    last: days.slice(1).at(-1) ?? '',
  });
  function change(part: Partial<typeof range>) {
    const next = { ...range, ...part };
    const { first, between, last } = next;
    setRange(next);
    onChange([first, ...between.filter((day) => day > first && day < last), last].filter(Boolean));
  }
  return (
    <HStack w="full">
      <Input
        ref={ref}
        type="date"
        aria-label={`${label}, first day`}
        value={range.first}
        onChange={({ target }) => change({ first: target.value })}
      />
      <Span color="fg.subtle">~</Span>
      <Input
        id={useId()}
        type="date"
        aria-label={`${label}, last day`}
        value={range.last}
        onChange={({ target }) => change({ last: target.value })}
      />
    </HStack>
  );
}

/** Holds up to two days as YYYY-MM-DD, and whatever days an old record has between them. */
export function DateRangeField<Values extends FieldValues>(props: FieldProps<Values>) {
  return (
    <Field {...props}>
      {({ ref, value, onChange }) => (
        <DateRange ref={ref} label={props.label} days={value ?? []} onChange={onChange} />
      )}
    </Field>
  );
}
