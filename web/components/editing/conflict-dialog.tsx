import { Box, RadioCard, SimpleGrid, Text } from '@chakra-ui/react';
import { lazy, Suspense, useState } from 'react';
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

const CombineBox = lazy(() => import('./combine-box.tsx'));

/** `both` is offered for a list. `base` is the value that both sides began from. */
export type Choosable = FieldConflict & { both?: unknown; base?: unknown };

/** The value that stays, by field. */
type Chosen = Record<string, unknown>;

interface Wording {
  labels: Record<string, string>;
  /** Words a value whose stored form would mean little. */
  show?: (field: string, value: unknown) => unknown;
}

/** Words that people wrote can be combined. An id, a date or a status has no spaces, and can only be chosen. */
const isProse = (conflict: Choosable): conflict is Choosable & Record<'yours' | 'theirs', string> =>
  typeof conflict.yours === 'string' &&
  typeof conflict.theirs === 'string' &&
  /\s/.test(conflict.yours + conflict.theirs);

function ConflictDialog({
  conflicts,
  labels,
  show,
  answer,
}: Wording & { conflicts: Choosable[]; answer: (chosen: Chosen | undefined) => void }) {
  const [chosen, setChosen] = useState<Chosen>({});

  function question(conflict: Choosable) {
    const { field, yours, theirs, both, base } = conflict;
    const label = labels[field] ?? field;
    const choose = (value: unknown) => setChosen((others) => ({ ...others, [field]: value }));
    const shown = (value: unknown) => (value === undefined ? value : (show?.(field, value) ?? value));
    if (isProse(conflict) && shown(yours) === yours)
      return (
        <Suspense key={field}>
          <CombineBox
            label={label}
            base={typeof base === 'string' ? base : ''}
            yours={conflict.yours}
            theirs={conflict.theirs}
            value={chosen[field] as string | undefined}
            onChange={choose}
          />
        </Suspense>
      );
    return (
      <RadioCard.Root
        key={field}
        size="sm"
        colorPalette="accent"
        variant="outline"
        onValueChange={({ value }) => choose(Reflect.get(conflict, value ?? 'theirs'))}
      >
        <RadioCard.Label>{label}</RadioCard.Label>
        <SimpleGrid columns={both === undefined ? 2 : 3} gap="3">
          <Choice side="theirs" label="Keep theirs" value={shown(theirs)} />
          <Choice side="yours" label="Keep mine" value={shown(yours)} />
          {both !== undefined && <Choice side="both" label="Keep both" value={shown(both)} />}
        </SimpleGrid>
      </RadioCard.Root>
    );
  }

  return (
    <Dialog size="lg" title="Someone else changed this too" onClose={() => answer(undefined)}>
      <DialogBody>
        <Text color="fg.muted">
          They saved while you were editing. Choose what stays; your other changes are kept either way.
        </Text>
        {conflicts.map(question)}
      </DialogBody>
      <DialogFooter>
        <Button onClick={() => answer(undefined)}>Back to editing</Button>
        <Button
          variant="solid"
          disabled={conflicts.some(({ field }) => !(field in chosen))}
          onClick={() => answer(chosen)}
        >
          Save
        </Button>
      </DialogFooter>
    </Dialog>
  );
}

/** Resolves to the value that stays in each field, or to undefined if the user backs out. */
export const askWhatStays = (conflicts: Choosable[], { labels, show }: Wording) =>
  ask<Chosen | undefined>((answer) => (
    <ConflictDialog conflicts={conflicts} labels={labels} show={show} answer={answer} />
  ));
