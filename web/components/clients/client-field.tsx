import { Combobox, createListCollection, Portal } from '@chakra-ui/react';
import { useMemo } from 'react';
import type { ControllerRenderProps, FieldValues } from 'react-hook-form';
import { isFoundBy } from '#shared/domain/clients/client.ts';
import { useClients } from '#web/api/clients.ts';
import { Field, type FieldProps } from '#web/ui/form/field.tsx';

const OFFERED = 50;

function Picker<Values extends FieldValues>({ field }: { field: ControllerRenderProps<Values> }) {
  const { data } = useClients();
  const text: string = field.value ?? '';
  const collection = useMemo(() => {
    const names = (data ?? [])
      .filter((client) => isFoundBy({ ...client, contacts: [] }, text))
      .map(({ name }) => name);
    return createListCollection({ items: names.sort((a, b) => a.localeCompare(b)).slice(0, OFFERED) });
  }, [data, text]);
  return (
    <Combobox.Root
      allowCustomValue
      openOnClick
      lazyMount
      unmountOnExit
      size="sm"
      collection={collection}
      defaultInputValue={text}
      onInputValueChange={({ inputValue }) => field.onChange(inputValue)}
    >
      <Combobox.Control>
        <Combobox.Input ref={field.ref} name={field.name} bg="bg" borderColor="border.emphasized" minH="8" />
      </Combobox.Control>
      <Portal>
        <Combobox.Positioner>
          <Combobox.Content maxH="64" display={collection.size === 0 ? 'none' : undefined}>
            {collection.items.map((name) => (
              <Combobox.Item key={name} item={name}>
                <Combobox.ItemText truncate>{name}</Combobox.ItemText>
              </Combobox.Item>
            ))}
          </Combobox.Content>
        </Combobox.Positioner>
      </Portal>
    </Combobox.Root>
  );
}

/** Holds a client's name. It offers the firm's clients, and takes any other text too. */
export function ClientField<Values extends FieldValues>(props: FieldProps<Values>) {
  return <Field {...props}>{(field) => <Picker field={field} />}</Field>;
}
