import { z } from 'zod';
import { fingerprints } from '#functions/engines/solidity/model/locations.ts';
import { keysOf } from '#shared/domain/common/fields.ts';
import { truncate } from '#shared/domain/common/format.ts';
import { describeIssues } from '#shared/domain/common/issues.ts';
import { formatBytes, limits } from '#shared/domain/common/limits.ts';
import {
  type Finding,
  type FindingFields,
  findingDefaults,
  findingFields,
  toolFields,
} from '#shared/domain/findings/finding.ts';
import { splitFile } from '#shared/domain/sources/location.ts';
import type { Entry, Fields, Reading } from './reading.ts';

/** A finding as a project would receive it. */
export type ImportedFinding = FindingFields &
  Pick<Finding, 'origin' | 'rule' | 'swc'> & { fingerprint: string };

const Draft = z
  .object({ ...findingFields.shape, ...toolFields.shape })
  .partial()
  .required({ title: true });
type Draft = z.infer<typeof Draft>;

const MAX_PLACES = 5000;
/** Leaves room for what the server adds, such as a source's id on each location. */
const MAX_BYTES = limits.recordBytes * 0.75;

/** A field that can't be stored costs only itself, and its value moves to the notes. */
function draftOf(place: string, fields: Fields, reading: Reading): Draft | undefined {
  const given = Object.fromEntries(Object.entries(fields).filter(([, value]) => (value ?? '') !== ''));
  const { data, error } = Draft.safeParse(given);
  if (data) return data;

  const issuesOf = (field: string) => error.issues.filter(({ path }) => path[0] === field);
  if (issuesOf('title').length > 0) return void reading.fault(place, describeIssues(issuesOf('title')));
  const leftOut: string[] = [];
  for (const field of keysOf(Draft.shape).filter((name) => issuesOf(name).length > 0)) {
    const value = [given[field]]
      .flat()
      .map((item) => JSON.stringify(item))
      .join(', ');
    const isUnknown = issuesOf(field).every(({ code }) => code === 'invalid_value');
    const cause = isUnknown ? `Unknown ${field} ${truncate(value, 80)}` : describeIssues(issuesOf(field));
    reading.warn(place, `${cause}. It is kept in the finding's notes`);
    leftOut.push(`${field}: ${truncate(value, 2000)}`);
    delete given[field];
  }
  const draft = Draft.parse(given);
  return { ...draft, notes: [draft.notes ?? [], leftOut].flat().join('\n\n') };
}

/** A finding with more places than one record takes becomes several. */
function partsOf({ fields, place }: Entry, reading: Reading): Fields[] {
  for (const field of ['locations', 'pentestLocations'] as const) {
    const places = fields[field];
    if (!Array.isArray(places) || places.length <= MAX_PLACES) continue;
    const count = Math.ceil(places.length / MAX_PLACES);
    reading.warn(place, `Split in ${count}, since a finding holds at most ${MAX_PLACES} locations`);
    return Array.from({ length: count }, (_, part) => ({
      ...fields,
      title: `${fields.title} (${part + 1} of ${count})`,
      [field]: places.slice(part * MAX_PLACES, (part + 1) * MAX_PLACES),
    }));
  }
  return [fields];
}

const lineOf = ({ draft }: { draft: Draft }) => draft.locations?.[0]?.start.line ?? 0;

/** The entries that are sound and no mere repeat, in the file's order. */
function draftsOf(reading: Reading) {
  const seen = new Map<string, string>();
  return reading.entries.flatMap((entry) =>
    partsOf(entry, reading).flatMap((fields) => {
      const draft = draftOf(entry.place, fields, reading);
      if (!draft) return [];
      const json = JSON.stringify([draft, entry.tool, entry.scope, entry.code]);
      const twin = seen.get(json);
      if (twin) reading.skip(entry.place, `The same as ${twin}`);
      else if (Buffer.byteLength(json) > MAX_BYTES)
        reading.fault(entry.place, `Larger than the limit of ${formatBytes(MAX_BYTES)} for one finding`);
      else {
        seen.set(json, entry.place);
        return { entry, draft, fingerprint: '' };
      }
      return [];
    }),
  );
}

/** Validates a file's entries, and gives each its fingerprint, origin and defaults. */
export function settle(reading: Reading): ImportedFinding[] {
  const drafts = draftsOf(reading);
  const fingerprintOf = fingerprints();
  const taken = new Set<string>();
  // Hits that differ only in their lines are numbered from the top, whatever order the tool lists them in.
  for (const item of drafts.toSorted((a, b) => lineOf(a) - lineOf(b))) {
    const { entry, draft } = item;
    // A copied row of an export carries the fingerprint of its original.
    item.fingerprint =
      draft.fingerprint && !taken.has(draft.fingerprint)
        ? draft.fingerprint
        : fingerprintOf({
            rule: `${entry.tool ?? ''}/${draft.rule ?? draft.title}`.normalize(),
            path: splitFile(draft.locations?.[0]?.file ?? '').path,
            // Prose goes here: `code` loses whatever looks like a comment, as the rest of a URL does.
            scope: `${entry.scope ?? ''}${entry.code ? '' : proseOf(draft, entry)}`,
            code: entry.code?.normalize() ?? '',
          });
    taken.add(item.fingerprint);
  }
  return drafts.map(({ entry: { tool, curated }, draft, fingerprint }) => ({
    ...findingDefaults,
    ...draft,
    ...(!curated && { visible: false, triage: { status: 'pending' } }),
    fingerprint,
    origin: { type: curated ? 'upload' : 'tool', ...(tool && { toolId: tool.slice(0, 100) }) },
  }));
}

/** Without code, a hit is known by its targets and its words. A scanner's words change with its version. */
function proseOf({ description = '', pentestLocations = [] }: Draft, { curated }: Entry): string {
  const targets = pentestLocations.map(targetKey).sort();
  return [
    ...targets,
    curated || targets.length === 0 ? description.normalize().replace(/\s+/g, '') : '',
  ].join('\n');
}

/** What makes two pentest locations the same place. */
export const targetKey = ({ method = '', target, parameter = '' }: Finding['pentestLocations'][number]) =>
  `${method} ${target} ${parameter}`;
