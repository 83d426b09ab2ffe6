import { z } from 'zod';
import { FieldChange } from '#shared/domain/activity/activity.ts';
import { isRecord } from './fields.ts';
import { conflict } from './refusal.ts';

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

/** For each field, its latest changes: the rev that made each, and a digest of the value before it. */
type Trail = Record<string, [rev: number, before: string][]>;
const TRAIL_LENGTH = 10;

/** A record that several people may save at once. The trail is stored, but never sent. */
export interface Revisable {
  rev: number;
  trail?: Trail;
}

/** What a 409 holds in `conflicts`, beside the record's present `rev`. */
export const FieldConflict = FieldChange.pick({ field: true }).extend({
  yours: z.unknown(),
  theirs: z.unknown().optional(),
});
export type FieldConflict = z.infer<typeof FieldConflict>;

/** The first change of `field` after `rev`, if it has had one. */
export const changeSince = (record: Revisable, field: string, rev: number) =>
  record.trail?.[field]?.find(([changed]) => changed > rev);

/**
 * The fields of `patch` that change `record`, as a three-way merge against `patch.rev`. A field that
 * still holds the value its sender saw is no edit, so sending a whole stale record undoes nothing. A field
 * that both sides changed is refused with both values.
 */
export function mergeEdits<Fields extends object>(
  record: NoInfer<Partial<Fields>> & Revisable,
  patch: NoInfer<Partial<Fields>> & { rev?: number },
  editable: { shape: Record<keyof Fields, unknown>; _output: Fields },
): Partial<Fields> {
  const edits: Partial<Fields> = {};
  const conflicts: FieldConflict[] = [];
  for (const field of Object.keys(editable.shape) as (keyof Fields & string)[]) {
    const [yours, theirs] = [patch[field], record[field]];
    if (yours === undefined || isSame(yours, theirs)) continue;
    const since = patch.rev === undefined ? undefined : changeSince(record, field, patch.rev);
    if (!since) Object.assign(edits, { [field]: yours });
    else if (since[1] !== digest(yours)) conflicts.push({ field, yours, theirs });
  }
  if (conflicts.length > 0) {
    const fields = conflicts.map(({ field }) => field).join(', ');
    throw conflict(`Someone else has changed ${fields} since you opened this`, {
      conflicts,
      rev: record.rev,
    });
  }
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
  for (const { field, prev } of changesBetween(before, after)) {
    const step: Trail[string][number] = [rev, digest(prev)];
    trail[field] = [...(trail[field] ?? []), step].slice(-TRAIL_LENGTH);
  }
  return { ...after, rev, trail, ...('updated' in before && { updated: Date.now() }) };
}

/** Two dates make a range, not a list of things. */
const RANGES = ['schedule', 'testingWindow'];

/** Their list, less what you removed from `base` and with what you added. Undefined unless the field is a list. */
export function mergeLists(
  { field, yours, theirs }: FieldConflict,
  base: unknown = [],
): unknown[] | undefined {
  if (RANGES.includes(field) || !Array.isArray(yours) || !Array.isArray(theirs) || !Array.isArray(base))
    return undefined;
  const has = (list: unknown[], item: unknown) => list.some((other) => isSame(item, other));
  return [
    ...theirs.filter((item) => has(yours, item) || !has(base, item)),
    ...yours.filter((item) => !has(base, item) && !has(theirs, item)),
  ];
}
