import type { Followed } from '#functions/engines/compare/follow.ts';
import { diffAt, unclaimedChanges } from '#functions/engines/compare/views.ts';
import type { Host } from '#functions/integrations/host.ts';
import { fetchedFiles } from '#functions/services/sources/source-files.ts';
import { filesOf } from '#functions/store/packs.ts';
import { type Outcome, roundsOf } from '#functions/store/rounds.ts';
import { holdings } from '#functions/store/sources.ts';
import { isCheckId } from '#shared/catalogue/checks.ts';
import { groupBy } from '#shared/domain/common/figures.ts';
import type { StoredFinding } from '#shared/domain/findings/finding.ts';
import { subjectOf } from '#shared/domain/findings/same-finding.ts';
import { locationsOn, rootAt } from '#shared/domain/rounds/following.ts';
import { overallChange, type RoundHeader } from '#shared/domain/rounds/round.ts';
import type { Location } from '#shared/domain/sources/location.ts';
import { repositoryId } from '#shared/domain/sources/repository.ts';
import { knownSource, rootOf } from '#shared/domain/sources/source.ts';
import { type Compared, compareSources, locationOf, placeOf } from './compare-sources.ts';

/** A finding with very many locations shows the diffs of this many, those that changed first. */
const MAX_DIFFS = 30;

const rootOfSid = (sid: string) => rootOf(knownSource(sid));

/** The other versions of the code that a round reviews: what rounds link it to, and its repository's commits. */
async function lineageOf(
  host: Host,
  { pid, from, to }: RoundHeader,
  rounds: RoundHeader[],
  findings: StoredFinding[],
) {
  const roots = new Set([from, to].map(rootOfSid));
  const steps = rounds.map((round) => [round.from, round.to].map(rootOfSid));
  for (const root of roots)
    for (const linked of steps.filter((step) => step.includes(root)).flat()) roots.add(linked);
  // A location is users' text and may name anyone's source, so only those that the project holds count.
  for (const root of new Set(
    findings.flatMap(({ locations }) => locations.flatMap((at) => rootAt(at) ?? [])),
  )) {
    const isRelated = repositoryId(knownSource(root)) === repositoryId(knownSource(from));
    if (isRelated && (await holdings.get(host, { root, pid }))) roots.add(root);
  }
  for (const root of roots) if (!(await filesOf(host, root))) roots.delete(root);
  return roots;
}

/** One location of a finding, and what became of it. */
export interface Step extends Followed {
  from: Location;
  to?: Location;
  /** An earlier round didn't find this code. */
  returned?: boolean;
}

function stepFrom(from: Location, compared: Compared | undefined, root: string): Step {
  const followed = compared?.follow(placeOf(from)) ?? { change: 'unsure' };
  return { ...followed, from, to: followed.place && { ...locationOf(root, followed.place), id: from.id } };
}

function raiserOf(finding: StoredFinding, subject?: string) {
  const {
    origin: { type, toolId },
    rule,
    fingerprint,
  } = finding;
  return type === 'tool' && toolId && isCheckId(toolId)
    ? { checkId: toolId, rule, fingerprint, subject }
    : undefined;
}

/**
 * Follows each finding of the round's code to the new source: from its lines on `from`, or else from the
 * version that it was left on, since code that was gone may be back.
 */
export async function followFindings(host: Host, round: RoundHeader, findings: StoredFinding[]) {
  const [from, to] = [knownSource(round.from), knownSource(round.to)];
  const [fromRoot, toRoot] = [rootOf(from), rootOf(to)];
  const rounds = await roundsOf(host, round.pid);
  const [lineage, audited] = await Promise.all([
    lineageOf(host, round, rounds, findings),
    fetchedFiles(host, from),
  ]);
  const sourceOf = (at: Location) => rootAt(at) ?? fromRoot;
  const passed = new Set(
    rounds
      .flatMap((earlier) => (earlier.status === 'ready' ? rootOfSid(earlier.from) : []))
      .filter((root) => lineage.has(root) && root !== fromRoot && root !== toRoot),
  );
  const wasLost = (at: Location) => passed.has(sourceOf(at));

  function startOf(finding: StoredFinding): Location[] {
    const bare = [...finding.locations, ...(finding.formerLocations ?? [])].filter((at) =>
      audited.has(at.file),
    );
    const own = locationsOn(finding, fromRoot);
    const isCurrent = (at: Location) => finding.locations.includes(at);
    const lost = own.some(isCurrent) ? finding.locations.filter(wasLost) : [];
    if (own.length > 0) return [...own, ...bare.filter(isCurrent), ...lost];
    const left = finding.locations.filter((at) => lineage.has(sourceOf(at)) && sourceOf(at) !== toRoot);
    return left.length > 0 ? left : bare;
  }

  const starts = findings
    .map((finding) => ({ finding, start: startOf(finding) }))
    .filter(({ finding, start }) => start.length > 0 || finding.locations.length === 0);
  const cited = groupBy(
    starts.flatMap(({ start }) => start),
    sourceOf,
  );
  const main = await compareSources(host, from, to, cited.get(fromRoot) ?? []);
  const compared = new Map([[fromRoot, main]]);
  for (const [root, locations] of cited) {
    if (!compared.has(root))
      compared.set(
        root,
        await compareSources(host, { ...knownSource(root), prefix: from.prefix }, to, locations),
      );
  }

  function diffsOf({ from: location, place, candidates = [] }: Step) {
    const comparison = compared.get(sourceOf(location))?.comparison;
    const targets = candidates.length > 0 ? candidates.slice(0, MAX_DIFFS) : [place];
    return targets.flatMap((target) => (comparison && diffAt(comparison, placeOf(location), target)) ?? []);
  }

  function stepsFrom(start: Location[]): Step[] {
    const steps = start
      .map((at) => stepFrom(at, compared.get(sourceOf(at)), toRoot))
      .map((step) => (step.to && wasLost(step.from) ? { ...step, returned: true } : step));
    // A part that is still missing was an earlier round's news.
    const news = steps.filter((step) => step.to || !wasLost(step.from));
    return news.length > 0 ? news : steps;
  }

  const followed = starts.map(({ finding, start }) => ({ finding, steps: stepsFrom(start) }));
  const entries = followed.map(({ finding, steps }): Outcome['findings'][number] => {
    const { rev, locations, review, editedSinceApproval } = finding;
    const start = steps[0]?.from;
    const change = overallChange(steps.map((step) => step.change));
    const shown = steps.toSorted(
      (a, b) => Number(a.change === 'untouched') - Number(b.change === 'untouched'),
    );
    const diffs = shown.slice(0, MAX_DIFFS).flatMap(diffsOf).slice(0, MAX_DIFFS);
    return {
      fid: finding.fid,
      change,
      locations: steps.flatMap((step) => step.to ?? []),
      before: steps.map((step) => step.from),
      candidates: steps.flatMap((step) => step.candidates ?? []).map((place) => locationOf(toRoot, place)),
      nearby: change === 'untouched' && diffs.some(({ added, removed }) => added + removed > 0),
      returned: steps.some((step) => step.returned) || undefined,
      raisedBy: raiserOf(
        finding,
        start && subjectOf(finding, compared.get(sourceOf(start))?.pathOf(placeOf(start).path)),
      ),
      was: { rev, locations, review, editedSinceApproval },
      diffs,
    };
  });

  // Nobody reads the diff of a finding that is dismissed or still in triage, so it hides no change.
  const claims = followed
    .flatMap(({ finding, steps }) => (finding.visible ? steps : []))
    .filter((step) => sourceOf(step.from) === fromRoot && step.change !== 'untouched');
  const unclaimed = unclaimedChanges(main.comparison, {
    before: claims.map((step) => placeOf(step.from)),
    after: claims.flatMap((step) => step.place ?? []),
  });
  const newCode = [
    ...unclaimed.map((diff) => {
      const { beforePath, afterPath, added, removed } = diff;
      return { path: afterPath ?? beforePath ?? '', beforePath, afterPath, added, removed, diffs: [diff] };
    }),
    ...main.opaque.map((path) => ({ path, afterPath: path, added: 0, removed: 0, opaque: true, diffs: [] })),
  ];
  return {
    followed,
    lineage,
    fromRoot,
    renamed: main.renamed,
    outcome: { findings: entries, newCode } satisfies Outcome,
  };
}
export type Following = Awaited<ReturnType<typeof followFindings>>;
