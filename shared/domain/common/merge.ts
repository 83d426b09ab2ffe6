import { z } from 'zod';
import { FieldChange } from '#shared/domain/activity/activity.ts';
import { isRecord } from './fields.ts';
import { conflict } from './refusal.ts';
import { mergeItems, mergeLines, settled } from './three-way.ts';

/** JSON with sorted keys, so that equal values give equal text. */
const canonical = (value: unknown) =>
  JSON.stringify(value, (_key, part: unknown) =>
    isRecord(part) ? Object.fromEntries(Object.entries(part).sort(([a], [b]) => (a < b ? -1 : 1))) : part,
  ) ?? '';

export const isSame = (a: unknown, b: unknown) =>
  a === b || (typeof a === 'object' && typeof b === 'object' && canonical(a) === canonical(b));

/** Two FNV-1a lanes. Only one field's own past values are ever compared, so 64 bits are plenty. */
function digest(value: unknown): string {
  const json = canonical(value);
  let [low, high] = [0x811c9dc5, json.length];
  for (let index = 0; index < json.length; index++) {
    low = Math.imul(low ^ json.charCodeAt(index), 0x01000193);
    high = Math.imul(high ^ json.charCodeAt(index), 0x5bd1e995) ^ (high >>> 15);
  }
  return `${(low >>> 0).toString(36)}.${(high >>> 0).toString(36)}`;
}

const keyed = <T>(values: T[]) => values.map((value) => ({ key: digest(value), value }));

/**
 * A change to a field: the rev that made it, and a digest of the value before it. For a list or a text of several
 * lines, `parts` has a digest of each item or line. That is enough to merge, and keeps no text that was removed.
 */
type Step = [rev: number, before: string, parts?: string[]];

/** For each field, its latest changes. */
type Trail = Record<string, Step[]>;
const TRAIL_LENGTH = 10;
const MAX_PARTS = 2000;

function stepFrom(prev: unknown, rev: number): Step {
  const parts: unknown = typeof prev === 'string' && prev.includes('\n') ? prev.split('\n') : prev;
  return Array.isArray(parts) && parts.length <= MAX_PARTS
    ? [rev, digest(prev), parts.map(digest)]
    : [rev, digest(prev)];
}

/** A record that several people may save at once. The trail is stored, but never sent. */
export interface Revisable {
  rev: number;
  trail?: Trail;
}

/** What a 409 holds in `conflicts`, beside the record's present `rev`. */
export const FieldConflict = FieldChange.pick({ field: true }).extend({
  yours: z.unknown(),
  theirs: z.unknown().optional(),
  /** What both began from, where the sender can't know it. */
  base: z.unknown().optional(),
});
export type FieldConflict = z.infer<typeof FieldConflict>;

/** The first change of `field` after `rev`, if it has had one. */
export const changeSince = (record: Revisable, field: string, rev: number) =>
  record.trail?.[field]?.find(([changed]) => changed > rev);

/** Two dates make a range, not a list of things. */
const RANGES = ['schedule', 'testingWindow'];

/** Editing an item looks like removing it and adding another, so two edits of one would leave two copies. */
function editedSameItem(base: string[], yours: unknown[], theirs: unknown[]): boolean {
  if (![...yours, ...theirs].some(isRecord)) return false;
  const [mine, other] = [new Set(yours.map(digest)), new Set(theirs.map(digest))];
  const addedByOne = [...mine, ...other].some(
    (key) => !base.includes(key) && mine.has(key) !== other.has(key),
  );
  return addedByOne && base.some((key) => !mine.has(key) && !other.has(key));
}

/** Both sides' edits to the value that `step` replaced, or undefined if they clash. */
function combined({ field, yours, theirs }: FieldConflict, [, before, parts]: Step): unknown {
  if (typeof yours === 'string' && typeof theirs === 'string')
    return settled(mergeLines(parts ?? [before], keyed(yours.split('\n')), keyed(theirs.split('\n'))));
  if (!parts || RANGES.includes(field) || !Array.isArray(yours) || !Array.isArray(theirs)) return undefined;
  return editedSameItem(parts, yours, theirs) ? undefined : mergeItems(parts, keyed(yours), keyed(theirs));
}

/**
 * The 409 for fields that two people changed in ways that can't be merged. `merged` has the other fields that both
 * changed: sent again as they were, with the new `rev`, those would undo the colleague's part.
 */
const clash = (conflicts: FieldConflict[], rev: number, merged: object = {}) =>
  conflict(
    `Someone else has changed ${conflicts.map(({ field }) => field).join(', ')} since you opened this`,
    {
      conflicts,
      rev,
      ...(Object.keys(merged).length > 0 && { merged }),
    },
  );

/**
 * The fields of `patch` that change `record`, as a three-way merge against `patch.rev`. A field that
 * still holds the value its sender saw is no edit, so sending a whole stale record undoes nothing. Where both
 * sides changed a field, texts merge by line and lists by item. What can't be merged is refused with both values.
 * A shared draft's conflicts go into the same refusal, since whoever settles one sends the patch again with a new `rev`.
 */
export function mergeEdits<Fields extends object>(
  record: NoInfer<Partial<Fields>> & Revisable,
  patch: NoInfer<Partial<Fields>> & { rev?: number },
  editable: { shape: Record<keyof Fields, z.ZodType>; _output: Fields },
  draftConflicts: FieldConflict[] = [],
): Partial<Fields> {
  const edits: Partial<Fields> = {};
  const conflicts: FieldConflict[] = [];
  const merged: Partial<Fields> = {};
  for (const field of Object.keys(editable.shape) as (keyof Fields & string)[]) {
    const [yours, theirs] = [patch[field], record[field]];
    if (yours === undefined || isSame(yours, theirs)) continue;
    const since = patch.rev === undefined ? undefined : changeSince(record, field, patch.rev);
    if (!since) Object.assign(edits, { [field]: yours });
    if (!since || since[1] === digest(yours)) continue;

    // Before the oldest step of a full trail there may have been others, so the sender may have read an older value.
    const isBaseKnown = record.trail?.[field]?.at(-TRAIL_LENGTH) !== since;
    const both = isBaseKnown ? combined({ field, yours, theirs }, since) : undefined;
    // Two values within a field's limits may together pass them.
    const valid = both === undefined ? undefined : editable.shape[field].safeParse(both).data;
    if (valid === undefined) conflicts.push({ field, yours, theirs });
    else Object.assign(merged, { [field]: valid });
    if (valid !== undefined && !isSame(valid, theirs)) Object.assign(edits, { [field]: valid });
  }
  conflicts.push(...draftConflicts);
  if (conflicts.length > 0) throw clash(conflicts, record.rev, merged);
  return edits;
}

const BOOKKEEPING = new Set(['rev', 'trail', 'updated']);

/** Every field that differs, with its old and new value. */
export function changesBetween(before: object, after: object): FieldChange[] {
  return [...new Set([...Object.keys(before), ...Object.keys(after)])]
    .filter((field) => !BOOKKEEPING.has(field))
    .map(
      (field): FieldChange => ({ field, prev: Reflect.get(before, field), new: Reflect.get(after, field) }),
    )
    .filter((change) => !isSame(change.prev, change.new));
}

/** `after` as the next revision of `before`. */
export function revise<T extends Revisable>(before: T, after: T): T & Revisable {
  const rev = before.rev + 1;
  const trail = { ...before.trail };
  for (const { field, prev } of changesBetween(before, after))
    trail[field] = [...(trail[field] ?? []), stepFrom(prev, rev)].slice(-TRAIL_LENGTH);
  return { ...after, rev, trail, ...('updated' in before && { updated: Date.now() }) };
}

/** Their list, less what you removed from `base` and with what you added. Undefined unless the field is a list. */
export function mergeLists(
  { field, yours, theirs }: FieldConflict,
  base: unknown = [],
): unknown[] | undefined {
  if (RANGES.includes(field) || !Array.isArray(yours) || !Array.isArray(theirs) || !Array.isArray(base))
    return undefined;
  return mergeItems(base.map(digest), keyed(yours), keyed(theirs));
}
