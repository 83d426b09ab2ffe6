import type { StoredFinding } from '#shared/domain/findings/finding.ts';
import { identityOf } from '#shared/domain/findings/same-finding.ts';
import { splitFile } from '#shared/domain/sources/location.ts';
import { type ImportedFinding, targetKey } from './settle.ts';

export interface Plan {
  added: ImportedFinding[];
  matched: StoredFinding[];
}

type Comparable = Pick<
  StoredFinding,
  'origin' | 'rule' | 'title' | 'description' | 'locations' | 'pentestLocations'
>;

/** The same hit by another route, as when a check has raised what its tool's own file holds too. */
function likenessOf({ origin, rule, title, description, locations, pentestLocations }: Comparable): string {
  const lines = locations.map(({ file, start }) => `${splitFile(file).path}:${start.line}`);
  const what = rule && lines.length > 0 ? [origin.toolId, rule] : [title, description];
  return JSON.stringify([what, [...new Set(lines)].sort(), pentestLocations.map(targetKey)]);
}

const scanKeys = ({ origin, rule, pentestLocations }: Comparable) =>
  rule ? pentestLocations.map((at) => JSON.stringify([origin.toolId, rule, targetKey(at)])) : [];

/** Sorts a file's findings into those that a project lacks and those that it has, dismissed and deleted ones included. */
export function planImport(incoming: readonly ImportedFinding[], known: readonly StoredFinding[]): Plan {
  const byIdentity = new Map(known.map((finding) => [identityOf(finding), finding]));
  const byTarget = new Map(
    known.flatMap((finding) => scanKeys(finding).map((key) => [key, finding] as const)),
  );
  // Each known finding stands for one hit only, so two hits on one line stay two.
  const claimed = new Set(incoming.map(({ fingerprint }) => fingerprint));
  const byLikeness = new Map<string, StoredFinding[]>();
  for (const finding of known.filter((other) => !claimed.has(identityOf(other)))) {
    const likeness = likenessOf(finding);
    if (!byLikeness.get(likeness)?.push(finding)) byLikeness.set(likeness, [finding]);
  }

  const plan: Plan = { added: [], matched: [] };
  for (const finding of incoming) {
    // A later scan adds only the places where it finds the issue for the first time.
    const holders = finding.origin.type === 'tool' ? scanKeys(finding).map((key) => byTarget.get(key)) : [];
    const pentestLocations = finding.pentestLocations.filter((_, at) => !holders[at]);
    const twin =
      byIdentity.get(finding.fingerprint) ??
      byLikeness.get(likenessOf(finding))?.shift() ??
      (pentestLocations.length === 0 ? holders[0] : undefined);
    if (twin) plan.matched.push(twin);
    else plan.added.push({ ...finding, pentestLocations });
  }
  return plan;
}
