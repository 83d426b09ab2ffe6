import type { StoredFinding } from '#shared/domain/findings/finding.ts';
import { type Location, splitFile } from '#shared/domain/sources/location.ts';

export const rootAt = ({ file }: Location) => splitFile(file).root;

/** The finding at `locations`. It remembers the lines that it leaves on each source, for a round from there. */
export function movedTo(finding: StoredFinding, locations: Location[]): StoredFinding {
  const [had, has] = [new Set(finding.locations.map(rootAt)), new Set(locations.map(rootAt))];
  const older = finding.formerLocations?.filter((at) => !had.has(rootAt(at)) && !has.has(rootAt(at))) ?? [];
  const left = finding.locations.filter((at) => !locations.includes(at));
  return { ...finding, locations, formerLocations: [...older, ...left] };
}

/** Where a finding is, or once was, on one source. */
export function locationsOn(finding: StoredFinding, root: string): Location[] {
  const on = (locations: Location[] = []) => locations.filter((at) => rootAt(at) === root);
  return on(finding.locations).length > 0 ? on(finding.locations) : on(finding.formerLocations);
}
