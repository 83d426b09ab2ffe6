import { Combobox, createListCollection, Flex, Portal, Tag } from '@chakra-ui/react';
import { type Ref, useMemo, useState } from 'react';
import { finderOf } from '#shared/domain/common/search-text.ts';
import type { Option } from './inputs.tsx';
import { toast } from './toast.tsx';

export interface MultiSelectProps {
  options: Option[];
  value: string[];
  onChange: (value: string[]) => void;
  placeholder?: string;
  /** Also offers whatever is typed. */
  creatable?: boolean;
  ref?: Ref<HTMLInputElement>;
  /** For options that the caller finds by what is typed. `labels` names chosen values that aren't among them. */
  search?: { onType: (text: string) => void; isPending: boolean; labels: ReadonlyMap<string, string> };
}

/** Chosen values as tags, and a box that filters the options. It takes its label from the field around it. */
export function MultiSelect({
  options,
  value,
  onChange,
  placeholder,
  creatable,
  search,
  ref,
}: MultiSelectProps) {
  const [typed, setTyped] = useState('');
  const collection = useMemo(() => {
    const text = typed.trim();
    const needle = text.toLowerCase();
    const items =
      search && !search.isPending
        ? options
        : options.filter((option) => finderOf(text)(option.label, option.value));
    const isNew =
      creatable &&
      text &&
      !search?.isPending &&
      !items.some((option) => option.label.toLowerCase() === needle);
    return createListCollection({
      items: isNew ? [...items, { value: text, label: `Add "${text}"` }] : items,
    });
  }, [options, typed, creatable, search]);
  const labelOf = (chosen: string) =>
    options.find((option) => option.value === chosen)?.label ?? search?.labels.get(chosen) ?? chosen;

  function type(text: string) {
    setTyped(text);
    search?.onType(text);
  }

  /** Takes what was typed without Enter, if it is clear what is meant. Otherwise it says that it didn't. */
  function takeTyped() {
    const text = typed.trim();
    if (!text) return;
    const needle = text.toLowerCase();
    const exact = options.find((option) =>
      [option.label, option.value].some((name) => name.toLowerCase() === needle),
    );
    const [first, second] = collection.items;
    const meant = exact?.value ?? (creatable ? text : second ? undefined : first?.value);
    if (meant === undefined) toast.warning(`"${text}" was not added. Choose it from the list`);
    else if (!value.includes(meant)) onChange([...value, meant]);
    type('');
  }

  return (
    <Combobox.Root
      multiple
      closeOnSelect
      openOnClick
      lazyMount
      unmountOnExit
      size="sm"
      inputBehavior="autohighlight"
      collection={collection}
      value={value}
      onValueChange={(details) => onChange(details.value)}
      inputValue={typed}
      onInputValueChange={({ inputValue, reason }) =>
        reason === 'interact-outside' ? takeTyped() : type(inputValue)
      }
    >
      <Combobox.Control asChild>
        <Flex
          wrap="wrap"
          gap="1"
          minH="8"
          py="0.5"
          ps="1"
          pe="8"
          bg="bg"
          borderWidth="1px"
          borderColor="border.emphasized"
          borderRadius="l2"
          _invalid={{ borderColor: 'border.error' }}
          _focusWithin={{ borderColor: 'accent.focusRing', outline: '1px solid {colors.accent.focusRing}' }}
        >
          {value.map((chosen) => (
            <Tag.Root key={chosen} variant="subtle" maxW="full">
              <Tag.Label>{labelOf(chosen)}</Tag.Label>
              <Tag.EndElement>
                <Tag.CloseTrigger
                  type="button"
                  cursor="pointer"
                  aria-label={`Remove ${labelOf(chosen)}`}
                  onClick={() => onChange(value.filter((other) => other !== chosen))}
                />
              </Tag.EndElement>
            </Tag.Root>
          ))}
          <Combobox.Input
            ref={ref}
            unstyled
            flex="1"
            w="12"
            minW="12"
            h="6.5"
            px="1.5"
            bg="transparent"
            outline="none"
            placeholder={value.length === 0 ? placeholder : undefined}
            // Not when the whole window loses the focus, as when the rest is being looked up elsewhere.
            onBlur={() => document.hasFocus() && takeTyped()}
            onKeyDownCapture={({ key, ctrlKey, metaKey }) =>
              key === 'Enter' && (ctrlKey || metaKey) && takeTyped()
            }
            onKeyDown={(event) => {
              if (event.key === 'Backspace' && event.currentTarget.value === '') onChange(value.slice(0, -1));
            }}
          />
          <Combobox.IndicatorGroup>
            <Combobox.Trigger />
          </Combobox.IndicatorGroup>
        </Flex>
      </Combobox.Control>
      <Portal>
        <Combobox.Positioner>
          <Combobox.Content maxH="64">
            <Combobox.Empty color="fg.muted">
              {search?.isPending ? 'Searching…' : 'No matches'}
            </Combobox.Empty>
            {collection.items.map((item) => (
              <Combobox.Item key={item.value} item={item}>
                <Combobox.ItemText>{item.label}</Combobox.ItemText>
                <Combobox.ItemIndicator />
              </Combobox.Item>
            ))}
          </Combobox.Content>
        </Combobox.Positioner>
      </Portal>
    </Combobox.Root>
  );
}
