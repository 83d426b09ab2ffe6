import { Box, RadioCard, SimpleGrid, Text } from '@chakra-ui/react';
import { useState } from 'react';
import { isRecord } from '#shared/domain/common/fields.ts';
import type { FieldConflict } from '#shared/domain/common/merge.ts';
import { formatLocation, Location } from '#shared/domain/sources/location.ts';
import { ask } from '#web/ui/ask.tsx';
import { Button } from '#web/ui/button.tsx';
import { Dialog, DialogBody, DialogFooter } from '#web/ui/dialog.tsx';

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

/** `both` is offered for a list, where the two sides can be merged. */
type Choosable = FieldConflict & { both?: unknown };

/** For each field, the key in its conflict of the value that stays. */
type Sides = Record<string, string | null>;

interface Props {
  conflicts: Choosable[];
  labels: Record<string, string>;
  answer: (sides: Sides | undefined) => void;
}

function ConflictDialog({ conflicts, labels, answer }: Props) {
  const [sides, setSides] = useState<Sides>({});
  const fields = conflicts.map(({ field }) => field);
  return (
    <Dialog size="lg" title="Someone else changed this too" onClose={() => answer(undefined)}>
      <DialogBody>
        <Text color="fg.muted">
          They saved while you were editing. Choose what stays; your other changes are kept either way.
        </Text>
        {conflicts.map(({ field, yours, theirs, both }) => (
          <RadioCard.Root
            key={field}
            size="sm"
            colorPalette="accent"
            variant="outline"
            value={sides[field] ?? null}
            onValueChange={({ value }) => setSides({ ...sides, [field]: value })}
          >
            <RadioCard.Label>{labels[field] ?? field}</RadioCard.Label>
            <SimpleGrid columns={both === undefined ? 2 : 3} gap="3">
              <Choice side="theirs" label="Keep theirs" value={theirs} />
              <Choice side="yours" label="Keep mine" value={yours} />
              {both !== undefined && <Choice side="both" label="Keep both" value={both} />}
            </SimpleGrid>
          </RadioCard.Root>
        ))}
      </DialogBody>
      <DialogFooter>
        <Button onClick={() => answer(undefined)}>Back to editing</Button>
        <Button
          variant="solid"
          disabled={fields.some((field) => !sides[field])}
          onClick={() => answer(sides)}
        >
          Save
        </Button>
      </DialogFooter>
    </Dialog>
  );
}

/** Resolves to the side chosen for each field, or to undefined if the user backs out. */
export const askWhichToKeep = (conflicts: Choosable[], labels: Record<string, string>) =>
  ask<Sides | undefined>((answer) => (
    <ConflictDialog conflicts={conflicts} labels={labels} answer={answer} />
  ));
