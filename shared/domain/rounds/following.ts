import type { StoredFinding } from '#shared/domain/findings/finding.ts';
import { type Location, splitFile } from '#shared/domain/sources/location.ts';

export const rootAt = ({ file }: Location) => splitFile(file).root;

/** Where a finding was written. It is about that code, whatever a fix has since made of it. */
export function asFound({ locations, firstLocations, formerLocations = [] }: StoredFinding): Location[] {
  // Findings that moved before `firstLocations` was kept have their oldest source first among the former.
  const oldest = formerLocations[0] && rootAt(formerLocations[0]);
  const first =
    firstLocations ??
    [...formerLocations, ...locations].filter((at) => formerLocations[0] && rootAt(at) === oldest);
  const roots = new Set(first.map(rootAt));
  // While it is still there, or is back, an auditor may have corrected its lines.
  return first.length === 0 || locations.every((at) => roots.has(rootAt(at))) ? locations : first;
}

/** The finding at `locations`. It remembers the lines that it leaves on each source, for a round from there. */
export function movedTo(finding: StoredFinding, locations: Location[]): StoredFinding {
  const [had, has] = [new Set(finding.locations.map(rootAt)), new Set(locations.map(rootAt))];
  const older = finding.formerLocations?.filter((at) => !had.has(rootAt(at)) && !has.has(rootAt(at))) ?? [];
  const left = finding.locations.filter((at) => !locations.includes(at));
  return { ...finding, locations, firstLocations: asFound(finding), formerLocations: [...older, ...left] };
}

/** Where a finding is, or once was, on one source. */
export function locationsOn(finding: StoredFinding, root: string): Location[] {
  const on = (locations: Location[] = []) => locations.filter((at) => rootAt(at) === root);
  return on(finding.locations).length > 0 ? on(finding.locations) : on(finding.formerLocations);
}
