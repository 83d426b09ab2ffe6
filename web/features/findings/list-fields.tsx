import { Fieldset, Flex, Grid, Span } from '@chakra-ui/react';
import { Plus, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { type Control, Controller, useFieldArray, useWatch } from 'react-hook-form';
import { keysOf } from '#shared/domain/common/fields.ts';
import { findingLabels } from '#shared/domain/findings/finding.ts';
import { baseName, formatLocation, type Location, splitFile } from '#shared/domain/sources/location.ts';
import { useScope } from '#web/api/scope.ts';
import { FilePath } from '#web/components/sources/file-path.tsx';
import { Button, IconButton } from '#web/ui/button.tsx';
import { CheckBox } from '#web/ui/check-box.tsx';
import { NumberField, SelectField, TextField } from '#web/ui/form/fields.tsx';

import type { FindingValues } from './finding-values.ts';

interface Props {
  control: Control<FindingValues>;
}

function Group({ label, children }: { label: string; children: ReactNode }) {
  return (
    <Fieldset.Root size="sm" minW="0">
      <Fieldset.Legend>{label}</Fieldset.Legend>
      <Fieldset.Content mt="1.5!" gap="1.5">
        {children}
      </Fieldset.Content>
    </Fieldset.Root>
  );
}

function Row({
  columns,
  onRemove,
  children,
}: {
  columns: string;
  onRemove: () => void;
  children: ReactNode;
}) {
  return (
    <Grid templateColumns={`${columns} auto`} gap="1.5" alignItems="start">
      {children}
      <IconButton variant="ghost" color="fg.muted" aria-label="Remove" onClick={onRemove}>
        <X />
      </IconButton>
    </Grid>
  );
}

export function AddButton({ onClick, children }: { onClick: () => void; children: ReactNode }) {
  return (
    <Button size="xs" alignSelf="start" maxW="full" color="fg.muted" borderStyle="dashed" onClick={onClick}>
      <Plus />
      <Span truncate lineHeight="tall">
        {children}
      </Span>
    </Button>
  );
}

/** The project's files, those in scope first. */
export const useFileOptions = () =>
  (useScope().data ?? [])
    .toSorted((a, b) => Number(b.selected) - Number(a.selected))
    .map(({ id, path }) => ({ value: id, label: path }));

/** `offered` is the selection in the code beside the editor, which one click adds. */
export function LocationsField({ control, offered }: Props & { offered?: Location }) {
  const { fields, append, remove } = useFieldArray({ control, name: 'locations', keyName: 'key' });
  const present = useWatch({ control, name: 'locations' }).map(formatLocation);
  const options = useFileOptions();
  if (fields.length === 0 && options.length === 0 && !offered) return null;
  return (
    <Group label={findingLabels.locations}>
      {fields.map(({ key, file }, index) => (
        <Row key={key} columns="minmax(0, 1fr) 4.5rem 4.5rem" onRemove={() => remove(index)}>
          {file ? (
            <Flex h="8" align="center">
              <FilePath path={splitFile(file).path} />
            </Flex>
          ) : (
            <SelectField
              control={control}
              name={`locations.${index}.file`}
              label="File"
              hideLabel
              placeholder="Choose a file"
              empty=""
              options={options}
            />
          )}
          <NumberField
            control={control}
            name={`locations.${index}.start.line`}
            label="First line"
            hideLabel
          />
          <NumberField control={control} name={`locations.${index}.end.line`} label="Last line" hideLabel />
        </Row>
      ))}
      {offered && !present.includes(formatLocation(offered)) ? (
        <AddButton onClick={() => append(offered, { shouldFocus: false })}>
          Add {formatLocation({ ...offered, file: baseName(offered.file) })}
        </AddButton>
      ) : (
        <AddButton onClick={() => append({ file: '', start: { line: 1 }, end: { line: 1 } })}>
          Add a location
        </AddButton>
      )}
    </Group>
  );
}

export function PentestLocationsField({ control }: Props) {
  const { fields, append, remove } = useFieldArray({ control, name: 'pentestLocations' });
  const parts = { method: 'Method', target: 'Target', parameter: 'Parameter', note: 'Note' } as const;
  return (
    <Group label="Targets">
      {fields.map(({ id }, index) => (
        <Row key={id} columns="4.5rem 3fr 1.5fr 2fr 4.5rem" onRemove={() => remove(index)}>
          {keysOf(parts).map((part) => (
            <TextField
              key={part}
              control={control}
              name={`pentestLocations.${index}.${part}`}
              label={parts[part]}
              placeholder={parts[part]}
              hideLabel
            />
          ))}
          <Controller
            control={control}
            name={`pentestLocations.${index}.fixed`}
            render={({ field }) => (
              <Flex as="label" align="center" gap="1.5" h="8" title="A retest no longer finds it here">
                <CheckBox
                  checked={field.value ?? false}
                  onChange={({ target }) => field.onChange(target.checked)}
                />
                Fixed
              </Flex>
            )}
          />
        </Row>
      ))}
      <AddButton onClick={() => append({ target: '' })}>Add a target</AddButton>
    </Group>
  );
}

export function ReferencesField({ control }: Props) {
  const { fields, append, remove } = useFieldArray({ control, name: 'references' });
  return (
    <Group label={findingLabels.references}>
      {fields.map(({ id }, index) => (
        <Row key={id} columns="3fr 2fr" onRemove={() => remove(index)}>
          <TextField
            control={control}
            name={`references.${index}.value`}
            label="Link"
            placeholder="https://"
            hideLabel
          />
          <TextField
            control={control}
            name={`references.${index}.description`}
            label="What it is"
            placeholder="What it is"
            hideLabel
          />
        </Row>
      ))}
      <AddButton onClick={() => append({ value: '' })}>Add a reference</AddButton>
    </Group>
  );
}
