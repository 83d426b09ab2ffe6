import { overlaps, type SourceFunction, shinglesWithin } from '#functions/engines/similarity/functions.ts';
import { sharedBy } from '#functions/engines/similarity/minhash.ts';
import type { Host } from '#functions/integrations/host.ts';
import { notify } from '#functions/services/notifications/notify.ts';
import { getFirm } from '#functions/store/auth.ts';
import { chunksOf } from '#functions/store/chunks.ts';
import { commit, retrying } from '#functions/store/commit.ts';
import { warnings } from '#functions/store/similarity.ts';
import { invalid } from '#shared/domain/common/refusal.ts';
import { aboutOf, pathOf } from '#shared/domain/notifications/delivery.ts';
import { may } from '#shared/domain/people/access.ts';
import type { Firm } from '#shared/domain/people/firm.ts';
import { responsibleFor } from '#shared/domain/people/firm.ts';
import type { Principal } from '#shared/domain/people/people.ts';
import type { Project } from '#shared/domain/projects/project.ts';
import { type Exposure, percent } from '#shared/domain/similarity/similarity.ts';
import type { Location } from '#shared/domain/sources/location.ts';
import { functionsOf, indexedFunctions, nearly } from './counterparts.ts';
import { rangeOf } from './incident-flaw.ts';
import { holdersOf, shelves } from './membership.ts';
import { liveProjects } from './resolve.ts';

const MAX_FUNCTIONS = 20;

/** The functions that these locations are in, each with the n-grams of its lines at fault. */
async function flawedFunctions(host: Host, incident: Project, locations: Location[]) {
  const flawed = [];
  for (const file of new Set(locations.map((location) => location.file))) {
    const ranges = locations.filter((location) => location.file === file).map(rangeOf);
    const { functions } = await functionsOf(host, incident, file);
    const hit = functions.filter((each) => ranges.some((range) => overlaps(range, each)));
    flawed.push(...hit.map((each) => ({ ...each, atFault: shinglesWithin(each, ranges) })));
    if (flawed.length > MAX_FUNCTIONS)
      throw invalid(`The finding covers more than ${MAX_FUNCTIONS} functions. Narrow it to the flawed ones`);
  }
  if (flawed.length === 0)
    throw invalid("The finding's lines are in no function that is long enough to recognise");
  return flawed;
}

type Match = Exposure & Required<Pick<Exposure, 'match'>> & { exposed: Project; key: string };

/** Tells a project's leads, once for each flawed function. They may not see the incident, so it goes unnamed. */
async function tell(
  host: Host,
  firm: Firm,
  by: Principal,
  incident: Project,
  found: Match,
): Promise<boolean> {
  const { exposed, key, match, similarity, hasFlawedLines } = found;
  const id = { pid: incident.pid, exposed: exposed.pid, key };
  const about = aboutOf(exposed);
  const query = new URLSearchParams({ source: match.source ?? '', file: match.path });
  const mail = notify({
    to: responsibleFor(exposed, firm),
    subject: `Project "${exposed.name}" May Have the Flaw of an Incident`,
    text: `${by.name} (${by.email}) is investigating an incident, and searched the firm's projects for its flawed function. This project has a match. They can't open the project and were not told its name. Ask them for the details, and publish the vulnerability to the client if it applies.`,
    list: [
      `${match.name} in ${match.path}, lines ${match.start}–${match.end}`,
      `${percent(similarity)} like the flawed function`,
      hasFlawedLines
        ? 'The lines at fault are the same'
        : 'The lines at fault differ, and may have been fixed',
    ],
    link: `${pathOf(about)}/code?${query}#L${match.start}-${match.end}`,
    about,
    by: by.email,
  });
  if (mail.length === 0) return false;
  await retrying(async () => {
    if (!(await warnings.get(host, id))) await commit(host, [warnings.save({ ...id, rev: 1 }), ...mail]);
  });
  return true;
}

async function matchesIn(
  host: Host,
  exposed: Project,
  flawed: (SourceFunction & { atFault: Uint16Array })[],
) {
  const functions = await indexedFunctions(host, exposed.pid);
  return flawed.flatMap((own): Match[] => {
    const near = nearly(own, functions).map(({ place: match, print, similarity }) => ({
      match,
      similarity,
      hasFlawedLines: similarity === 1 || sharedBy(own.atFault, print.shingles) === own.atFault.length,
    }));
    // Any commit that had the flaw may be the one that was deployed.
    const worst = near.find(({ hasFlawedLines }) => hasFlawedLines) ?? near[0];
    return worst ? [{ ...worst, flawed: own.name, key: own.key, exposed }] : [];
  });
}

/** The projects that hold an incident's flawed functions. Where the viewer can't open one, its leads are told. */
export async function exposuresTo(host: Host, viewer: Principal, incident: Project, locations: Location[]) {
  const flawed = await flawedFunctions(host, incident, locations);
  const holders = (await holdersOf(host, shelves.code, flawed)).flatMap((pids) => [...pids]);
  const projects = (await liveProjects(host, holders)).filter(
    ({ pid, type }) => pid !== incident.pid && type !== 'incident',
  );
  const firm = await getFirm(host);

  async function resolve(found: Match): Promise<Exposure> {
    const { exposed, flawed, similarity, hasFlawedLines, match } = found;
    const shared = { flawed, similarity, hasFlawedLines };
    return may(viewer, 'view', exposed)
      ? { ...shared, pid: exposed.pid, project: exposed.name, client: exposed.client, match }
      : {
          ...shared,
          told: await tell(host, firm, viewer, incident, found),
          ask: responsibleFor(exposed, firm),
        };
  }

  const exposures: Exposure[] = [];
  for (const some of chunksOf(projects, 20)) {
    const matches = await Promise.all(some.map((exposed) => matchesIn(host, exposed, flawed)));
    exposures.push(...(await Promise.all(matches.flat().map(resolve))));
  }
  return exposures.sort(
    (a, b) => Number(b.hasFlawedLines) - Number(a.hasFlawedLines) || b.similarity - a.similarity,
  );
}
