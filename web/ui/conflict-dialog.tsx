import { Box, Button, RadioCard, SimpleGrid, Text } from '@chakra-ui/react';
import { useState } from 'react';
import { isRecord } from '#shared/domain/fields.ts';
import { formatLocation, Location } from '#shared/domain/location.ts';
import type { FieldConflict } from '#shared/domain/merge.ts';
import { ask } from './ask.tsx';
import { Dialog, DialogBody, DialogFooter } from './dialog.tsx';

function describe(value: unknown): string {
  if (typeof value === 'boolean') return value ? 'Yes' : 'No';
  if (Array.isArray(value)) return value.map(describe).join('\n');
  if (!isRecord(value)) return String(value ?? '');
  const location = Location.safeParse(value).data;
  if (location) return formatLocation(location);
  return Object.entries(value)
    .map(([key, part]) => `${key}: ${describe(part)}`)
    .join(', ');
}

function Choice({ side, label, value }: { side: string; label: string; value: unknown }) {
  return (
    <RadioCard.Item value={side} cursor="pointer">
      <RadioCard.ItemHiddenInput />
      <RadioCard.ItemControl flex="none" pb="1">
        <RadioCard.ItemText>{label}</RadioCard.ItemText>
        <RadioCard.ItemIndicator />
      </RadioCard.ItemControl>
      <Box
        px="3"
        pb="3"
        maxH="56"
        overflowY="auto"
        whiteSpace="pre-wrap"
        overflowWrap="anywhere"
        color="fg.muted"
        userSelect="text"
      >
        {describe(value) || 'None'}
      </Box>
    </RadioCard.Item>
  );
}

interface Props {
  conflicts: FieldConflict[];
  labels: Record<string, string>;
  answer: (theirs: string[] | undefined) => void;
}

function ConflictDialog({ conflicts, labels, answer }: Props) {
  const [sides, setSides] = useState<Record<string, string | null>>({});
  const fields = conflicts.map(({ field }) => field);
  return (
    <Dialog size="lg" title="Someone else changed this too" onClose={() => answer(undefined)}>
      <DialogBody>
        <Text color="fg.muted">
          They saved while you were editing. Choose what stays; your other changes are kept either way.
        </Text>
        {conflicts.map(({ field, yours, theirs }) => (
          <RadioCard.Root
            key={field}
            size="sm"
            colorPalette="accent"
            variant="outline"
            value={sides[field] ?? null}
            onValueChange={({ value }) => setSides({ ...sides, [field]: value })}
          >
            <RadioCard.Label>{labels[field] ?? field}</RadioCard.Label>
            <SimpleGrid columns={2} gap="3">
              <Choice side="theirs" label="Keep theirs" value={theirs} />
              <Choice side="mine" label="Keep mine" value={yours} />
            </SimpleGrid>
          </RadioCard.Root>
        ))}
      </DialogBody>
      <DialogFooter>
        <Button onClick={() => answer(undefined)}>Back to editing</Button>
        <Button
          variant="solid"
          disabled={fields.some((field) => !sides[field])}
          onClick={() => answer(fields.filter((field) => sides[field] === 'theirs'))}
        >
          Save
        </Button>
      </DialogFooter>
    </Dialog>
  );
}

/** Resolves to the fields that keep the other person's value, or to undefined if the user backs out. */
export const askWhichToKeep = (conflicts: FieldConflict[], labels: Record<string, string>) =>
  ask<string[] | undefined>((answer) => (
    <ConflictDialog conflicts={conflicts} labels={labels} answer={answer} />
  ));
