import { isRecord } from '#shared/domain/common/fields.ts';
import { optionLabel } from '#shared/domain/projects/project-options.ts';
import { projectStatuses } from '#shared/domain/projects/project-status.ts';
import type { FieldChange } from './activity.ts';
import { type Names, plain, type Wording } from './change-values.ts';

/** A change in words. An empty value is the empty string. */
export interface Change {
  label: string;
  prev: string;
  next: string;
}

const DERIVED = ['editedSinceApproval', 'outdatedReviews', 'incidentTypes', 'busy', 'pocRuns'];
const MEMBERS = ['assignees', 'reviewer', 'bd', 'requestor'];

/** `pending` is a stamp when it holds a time, and a flag otherwise. */
const isStamp = ({ field, new: value }: FieldChange) =>
  typeof value === 'number' && Object.hasOwn(projectStatuses, field.replace(/_latest$/, ''));

/** Fields with a value for each person, unit or rule, and how to name one of those. */
const keyed = new Map<string, (key: string, names: Names) => string>([
  ['review', (email, names) => names.person(email)],
  ['subscriptions', (email, names) => names.person(email)],
  ['units', (name) => name],
  ['violations', (key) => (key.match(/(?<=:")[^"]+/g) ?? key.split('+')).map(optionLabel).join(' + ')],
]);

function byKey(value: unknown): Map<string, unknown> {
  if (Array.isArray(value)) return new Map(value.filter(isRecord).map((item) => [String(item.name), item]));
  return new Map(isRecord(value) ? Object.entries(value) : []);
}

/** What was changed, in the words that the screens use, without the server's bookkeeping. */
export function changesOf({ labels, formats }: Wording, all: FieldChange[], names: Names): Change[] {
  const membersChanged = all.some(({ field }) => MEMBERS.includes(field));

  function describe({ field: path, prev, new: next }: FieldChange): Change[] {
    // A change of scope is named "file: field".
    const [, file, field = path] = /^(.*): (\w+)$/s.exec(path) ?? [];
    const label = labels?.[field] ?? optionLabel(field);
    const format = formats?.[field] ?? plain;
    const change = (label: string, from: unknown, to: unknown) => ({
      label,
      prev: format(from, names),
      next: format(to, names),
    });
    const nameKey = typeof (prev ?? next) === 'object' && keyed.get(field);
    if (!nameKey) return [change(file ? `${file} · ${label}` : label, prev, next)];

    const [before, after] = [byKey(prev), byKey(next)];
    // Whoever joins or leaves a project gets or loses a subscription by that alone.
    const isImplied = (key: string) => membersChanged && before.has(key) !== after.has(key);
    return [...new Set([...before.keys(), ...after.keys()])]
      .filter((key) => !isImplied(key))
      .map((key) => change(`${label} · ${nameKey(key, names)}`, before.get(key), after.get(key)));
  }

  return all
    .filter((change) => !DERIVED.includes(change.field) && !isStamp(change))
    .flatMap(describe)
    .filter(({ prev, next }) => prev !== next);
}

/** A text as the part that differs from another, between the parts that both share. */
export type Split = [before: string, changed: string, after: string];

/** Splits two texts at whole words, so that an edit in a long one can be shown without the rest. */
export function splitAtEdit(prev: string, next: string): [Split, Split] {
  const [a, b] = [prev.split(/(\s+)/), next.split(/(\s+)/)];
  const shortest = Math.min(a.length, b.length);
  let [head, tail] = [0, 0];
  while (head < shortest && a[head] === b[head]) head++;
  while (head + tail < shortest && a.at(-1 - tail) === b.at(-1 - tail)) tail++;
  const split = (words: string[]): Split => [
    words.slice(0, head).join(''),
    words.slice(head, words.length - tail).join(''),
    words.slice(words.length - tail).join(''),
  ];
  return [split(a), split(b)];
}
