import { Input, InputGroup, type InputProps, NativeSelect } from '@chakra-ui/react';
import { Search } from 'lucide-react';
import { type Ref, useState } from 'react';

export interface Option {
  value: string;
  label: string;
}

const optionElements = (options: Option[]) =>
  options.map(({ value, label }) => (
    <option key={value} value={value}>
      {label}
    </option>
  ));

/** Options from one of the domain's tables, such as `findingStatuses`; all of it, or just `values`. */
export const optionsOf = <K extends string>(
  table: Record<K, string | { label: string }>,
  values = Object.keys(table) as K[],
): Option[] =>
  values.map((value) => {
    const entry: string | { label: string } = table[value];
    return { value, label: typeof entry === 'string' ? entry : entry.label };
  });

interface SelectProps extends Omit<NativeSelect.RootProps, 'onChange'> {
  options: Option[];
  /** More options, under headings. */
  groups?: Record<string, Option[]>;
  value: string;
  onChange: (value: string) => void;
  /** The label of the empty choice, if there is one. */
  placeholder?: string;
  ref?: Ref<HTMLSelectElement>;
}

/** Outside a form field, give it an `aria-label`. */
export function Select({
  options,
  groups = {},
  value,
  onChange,
  placeholder,
  ref,
  'aria-label': label,
  ...rest
}: SelectProps) {
  return (
    <NativeSelect.Root {...rest}>
      <NativeSelect.Field
        ref={ref}
        aria-label={label}
        value={value}
        placeholder={placeholder}
        onChange={(event) => onChange(event.target.value)}
        truncate
      >
        {optionElements(options)}
        {Object.entries(groups).map(([heading, members]) => (
          <optgroup key={heading} label={heading}>
            {optionElements(members)}
          </optgroup>
        ))}
      </NativeSelect.Field>
      <NativeSelect.Indicator />
    </NativeSelect.Root>
  );
}

interface SearchInputProps extends Pick<InputProps, 'maxW' | 'size' | 'onKeyDown'> {
  label: string;
  value: string;
  onChange: (value: string) => void;
  onEnter?: () => void;
  ref?: Ref<HTMLInputElement>;
}

export function SearchInput({ label, value, onChange, onEnter, maxW, ...rest }: SearchInputProps) {
  // A value kept in the URL comes back a moment late, which would throw the caret to the end.
  const [typing, setTyping] = useState<string>();
  return (
    <InputGroup maxW={maxW} startElement={<Search />} startElementProps={{ px: '2', color: 'fg.subtle' }}>
      <Input
        type="search"
        aria-label={label}
        placeholder={label}
        size="xs"
        ps="7!"
        value={typing ?? value}
        onChange={({ target }) => {
          setTyping(target.value);
          onChange(target.value);
        }}
        onBlur={() => setTyping(undefined)}
        onKeyDown={({ key }) => key === 'Enter' && onEnter?.()}
        {...rest}
      />
    </InputGroup>
  );
}
