import { Flex } from '@chakra-ui/react';
import { useEffect, useEffectEvent, useState } from 'react';
import type { FieldValues, UseFormReturn } from 'react-hook-form';
import { z } from 'zod';
import { isSame } from '#shared/domain/common/merge.ts';
import { useMe } from '#web/api/people.ts';
import { DRAFT_PREFIX } from '#web/api/session.ts';
import { Button } from '#web/ui/button.tsx';
import { confirmDiscard } from '#web/ui/form/unsaved-guard.ts';
import { Notice } from '#web/ui/states.tsx';
import { Time } from '#web/ui/time.tsx';

const Stored = z.object({ edits: z.record(z.string(), z.unknown()), rev: z.int().optional(), at: z.int() });
type Stored = z.infer<typeof Stored>;

function read(key: string): Stored | undefined {
  try {
    return Stored.parse(JSON.parse(localStorage.getItem(key) ?? ''));
  } catch {
    return undefined;
  }
}

/** Whether it is now stored: the browser's storage may be full. */
function write(key: string, draft: Stored | undefined): boolean {
  localStorage.removeItem(key);
  try {
    if (draft) localStorage.setItem(key, JSON.stringify(draft));
    return true;
  } catch {
    return false;
  }
}

export interface Draft {
  /** When the edits that were brought back had been typed. */
  restoredAt?: number;
  /** The `rev` that the edits began from. Save with it, so that a colleague's later change is a conflict. */
  rev?: number;
  /** False when the browser would not store the latest edits. */
  isKept: boolean;
  /** Forgets the draft. Call it after a save or a cancel that closes the form without resetting it. */
  clear: () => void;
  /** Forgets the draft and resets the form. */
  discard: () => void;
}

/**
 * Keeps a form's unsaved edits in this browser, for this user, and brings them back when the form next opens:
 * after a reload, a crash or a lost connection. `name` says what is edited, as in `finding/${pid}/${fid}`, and
 * must not change while the form is mounted. `rev` is the record's, where there is one. `prefilled` names fields
 * that the form may next open without, which are kept with the edits even when unchanged.
 */
export function useDraft<Values extends FieldValues>(
  name: string,
  form: UseFormReturn<Values>,
  rev?: number,
  prefilled: readonly (keyof Values)[] = [],
): Draft {
  const key = `${DRAFT_PREFIX}${useMe().email}.${name}`;
  const [restored, setRestored] = useState<Stored>();
  // Once the record has been saved and taken up again, later edits start from there.
  const [firstRev] = useState(rev);
  const startRev = rev === firstRev ? restored?.rev : undefined;
  const [isKept, setKept] = useState(true);

  // Only what differs, so that the other fields follow the record.
  const editsIn = (values: FieldValues, saved: FieldValues = {}) =>
    Object.entries(values).filter(([field, value]) => !isSame(value, saved[field]));

  function clear() {
    write(key, undefined);
    setRestored(undefined);
  }

  const restore = useEffectEvent((draft: Stored | undefined) => {
    if (!draft || editsIn(draft.edits, form.formState.defaultValues).length === 0) return clear();
    form.reset({ ...form.getValues(), ...draft.edits }, { keepDefaultValues: true });
    setRestored(draft);
  });

  const keep = useEffectEvent((values: Values, saved?: FieldValues) => {
    const edits = editsIn(values, saved);
    if (edits.length === 0) return clear();
    const kept = [...prefilled.map((field) => [field, values[field]]), ...edits];
    setKept(write(key, { edits: Object.fromEntries(kept), rev: startRev ?? rev, at: Date.now() }));
  });

  useEffect(() => {
    restore(read(key));
    return form.subscribe({
      formState: { values: true },
      callback: ({ values, defaultValues }) => keep(values, defaultValues),
    });
  }, [key, form]);

  function discard() {
    form.reset();
    clear();
  }

  return { restoredAt: restored?.at, rev: startRev, isKept, clear, discard };
}

/** Says that a form holds edits from earlier, or that its edits can't be kept. */
export function DraftNotice({ draft: { restoredAt, isKept, discard } }: { draft: Draft }) {
  if (!isKept)
    return <Notice tone="warning">This browser's storage is full, so save before you leave.</Notice>;
  if (!restoredAt) return null;
  return (
    <Notice tone="info">
      <Flex justify="space-between" gap="3">
        <span>
          Your unsaved changes were restored (<Time at={restoredAt} />
          ).
        </span>
        <Button
          size="xs"
          variant="plain"
          h="5"
          px="0"
          color="accent.fg"
          onClick={async () => (await confirmDiscard()) && discard()}
        >
          Discard them
        </Button>
      </Flex>
    </Notice>
  );
}
