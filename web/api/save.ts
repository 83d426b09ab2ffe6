import { useMutation } from '@tanstack/react-query';
import { z } from 'zod';
import { rev } from '#shared/domain/common/fields.ts';
import { FieldConflict, isSame, mergeLists } from '#shared/domain/common/merge.ts';
import { Refusal } from '#shared/domain/common/refusal.ts';
import { askWhatStays } from '#web/components/editing/conflict-dialog.tsx';
import { toast } from '#web/ui/toast.tsx';
import { fail, type Outcomes, succeed } from './mutations.ts';

const Conflict = z.object({ conflicts: z.array(FieldConflict), merged: z.looseObject({}).optional(), rev });

type Patch<Fields> = Partial<Fields> & { rev: number };

interface SaveOptions<Fields, Saved> extends Outcomes<Saved, Patch<Fields>> {
  /** `clashes` are those that the user has just settled, with the values in `patch`. */
  send: (patch: Patch<Fields>, clashes: FieldConflict[]) => Promise<Saved>;
  /** Names fields in the conflict dialog. */
  labels: Record<string, string>;
  /** Words a value for the conflict dialog, where the stored form would mean little. */
  show?: (field: string, value: unknown) => unknown;
  /** `send` has something of its own to save, so it is called even if no field has changed. */
  hasMore?: boolean;
  /** A warning for a save that changes nothing. */
  unchanged?: string;
}

/**
 * Saves edits to a record that others may be editing too. `save(opened, values)` sends the values that
 * differ from `opened`, the record as it was when editing began, with its `rev`. Where that clashes with
 * someone else's change, the user combines the two or chooses one.
 *
 * It resolves to the stored record (`opened` when nothing changed), or to undefined when the user went back
 * to editing. It rejects after the failure toast, so that a `Form` can show the reason.
 */
export function useSave<Fields extends object, Saved extends { rev: number }>(
  options: SaveOptions<Fields, Saved>,
) {
  async function send({
    patch,
    opened,
    clashes = [],
  }: {
    patch: Patch<Fields>;
    opened: Saved;
    clashes?: FieldConflict[];
  }): Promise<Saved | undefined> {
    try {
      return await options.send(patch, clashes);
    } catch (error) {
      const conflict = error instanceof Refusal ? Conflict.safeParse(error.extra).data : undefined;
      if (!conflict) throw error;
      const choices = conflict.conflicts.map((sides) => {
        const base = sides.base ?? Reflect.get(opened, sides.field);
        return { ...sides, base, both: mergeLists(sides, base) };
      });
      const chosen = await askWhatStays(choices, options);
      if (!chosen) return undefined;
      const settled = { ...patch, ...conflict.merged, ...chosen, rev: conflict.rev };
      return send({ opened, patch: settled, clashes: conflict.conflicts });
    }
  }

  const { mutateAsync, isPending } = useMutation({
    mutationFn: send,
    onSuccess: (saved, { patch }) => saved && succeed(options, saved, patch),
    onError: (error, { patch }) => fail(options, error, patch),
  });

  async function save(opened: Saved, values: Partial<Fields>): Promise<Saved | undefined> {
    const edited = Object.entries(values).filter(
      ([field, value]) => value !== undefined && !isSame(value, Reflect.get(opened, field)),
    );
    const changes = Object.fromEntries(edited) as Partial<Fields>;
    if (edited.length > 0 || options.hasMore)
      return mutateAsync({ opened, patch: { ...changes, rev: opened.rev } });
    if (options.unchanged) toast.warning(options.unchanged);
    return opened;
  }

  /** For a control without a form, where the toast says all there is to say about a failure. */
  const saveNow = (opened: Saved, values: Partial<Fields>) =>
    void save(opened, values).catch(() => undefined);

  return { save, saveNow, isPending };
}
