import type { Finding } from '#shared/domain/findings/finding.ts';
import { baseName } from '#shared/domain/sources/location.ts';

/** Where a finding is, in a few characters: "Vault.sol:42 +2". */
export function placeOf({ locations, pentestLocations }: Pick<Finding, 'locations' | 'pentestLocations'>) {
  const [first] = locations;
  const place = first ? `${baseName(first.file)}:${first.start.line}` : pentestLocations[0]?.target;
  const more = locations.length + pentestLocations.length - 1;
  return more > 0 ? `${place} +${more}` : place;
}
