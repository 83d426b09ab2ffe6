import type { Host } from '#functions/integrations/host.ts';
import { findings } from '#functions/store/findings.ts';
import { invalid } from '#shared/domain/common/refusal.ts';
import type { Project } from '#shared/domain/projects/project.ts';
import { asFound } from '#shared/domain/rounds/following.ts';
import type { Location } from '#shared/domain/sources/location.ts';

export const rangeOf = ({ start, end }: Location) => ({ start: start.line, end: end.line });

/** Where a finding found the flaw, though a fix may have moved it on. By default that is the incident's main finding. */
export async function flawLocations(host: Host, { pid, incidentFid }: Project, fid = incidentFid) {
  if (!fid) throw invalid('The incident has no main finding to say where the flaw is');
  const finding = await findings.get(host, { pid, fid });
  if (!finding || finding.deleted) throw invalid(`This project has no finding ${fid}`);
  if (finding.locations.length === 0)
    throw invalid(`"${finding.title}" has no location. Give it the lines of the flaw first`);
  return asFound(finding);
}
