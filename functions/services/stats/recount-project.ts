import type { Host } from '#functions/integrations/host.ts';
import { reviewStanding } from '#functions/services/findings/review-score.ts';
import { chunksOf } from '#functions/store/chunks.ts';
import { commit, MAX_WRITES, retrying } from '#functions/store/commit.ts';
import { getEngagements } from '#functions/store/engagements.ts';
import { allOf } from '#functions/store/entity.ts';
import { bandOf, findingsInBand, findingsOf } from '#functions/store/findings.ts';
import { getProjects } from '#functions/store/projects.ts';
import { quotes } from '#functions/store/quotes.ts';
import {
  type FindingLedger,
  findingBands,
  findingBandsOf,
  findingLedgers,
  forgetProject,
  projectFacts,
} from '#functions/store/stats.ts';
import { groupBy, sumOf } from '#shared/domain/common/figures.ts';
import { isSame } from '#shared/domain/common/merge.ts';
import type { StoredFinding } from '#shared/domain/findings/finding.ts';
import { bookingOf } from '#shared/domain/overview/workload.ts';
import type { Project } from '#shared/domain/projects/project.ts';
import {
  deliveryMonth,
  type ProjectFacts,
  sumOfTallies,
  type Tally,
  tallyOf,
} from '#shared/domain/stats/facts.ts';

const inheritedUntil = ({ forkedFrom, created }: Project) => (forkedFrom ? created : 0);

/** Counts the bands that hold `fids` afresh, or every band if there is nothing to build on. */
async function recounted(host: Host, project: Project, before?: FindingLedger, fids?: string[]) {
  const { pid } = project;
  const wanted = fids &&
    before?.total &&
    before.inheritedUntil === inheritedUntil(project) && [...new Set(fids.map(bandOf))];
  const stored = await (wanted
    ? findingBands.getMany(
        host,
        wanted.map((band) => ({ pid, band })),
      )
    : findingBandsOf(host, pid));
  const old = new Map(stored.map(({ band, tally }) => [band, tally]));
  const read = wanted
    ? new Map<string, StoredFinding[]>()
    : groupBy(await allOf(findingsOf(host, pid)), ({ fid }) => bandOf(fid));
  for (const band of wanted || []) read.set(band, await findingsInBand(host, pid, band));

  const bands = [...new Set([...old.keys(), ...read.keys()])].map((band) => ({
    pid,
    band,
    tally: tallyOf((read.get(band) ?? []).filter(({ created }) => created > inheritedUntil(project))),
  }));
  const less = (tally: Tally) =>
    Object.fromEntries(Object.entries(tally).map(([key, count]) => [key, -count]));
  const others = wanted ? [before.total ?? {}, ...stored.map(({ tally }) => less(tally))] : [];
  const sum = sumOfTallies([...others, ...bands.map(({ tally }) => tally)]);
  return {
    total: Object.fromEntries(Object.entries(sum).filter(([, count]) => count !== 0)),
    writes: bands.filter(({ band, tally }) => !isSame(tally, old.get(band) ?? {})).map(findingBands.put),
  };
}

async function estimateOf(host: Host, { convertedFrom }: Project): Promise<ProjectFacts['estimate']> {
  const estimation = convertedFrom ? (await quotes.get(host, { qid: convertedFrom }))?.estimation : undefined;
  const [min, max] = [estimation?.min ?? estimation?.max, estimation?.max ?? estimation?.min];
  return typeof min === 'number' && typeof max === 'number' ? { min, max } : undefined;
}

async function reviewsOf(host: Host, project: Project): Promise<ProjectFacts['reviews']> {
  const { auditors } = await reviewStanding(host, project);
  return auditors.flatMap(({ email, score, weighted }) =>
    score === null ? [] : { email, score, weight: sumOf(Object.values(weighted), Number) },
  );
}

async function factsOf(host: Host, project: Project, findings: Tally): Promise<ProjectFacts> {
  const { pid, type, loc, bu } = project;
  const delivered = deliveryMonth(project);
  return {
    ...{ pid, type, loc, units: bu, delivered },
    ...bookingOf(project),
    findings,
    estimate: await estimateOf(host, project),
    // A score takes a read of every finding and its history, so it waits until the work is over.
    reviews: delivered ? await reviewsOf(host, project) : [],
  };
}

/**
 * Makes a project's facts true of its records as they stand, so the order and number of calls don't matter.
 * `fids` names the findings that may have changed; without it, all may have.
 */
export async function recountProject(host: Host, pid: string, fids?: string[]): Promise<void> {
  await retrying(async () => {
    // The ledger is read first and always saved: of two recounts at once, the one with older reads fails.
    const before = await findingLedgers.get(host, { pid });
    const [project] = await getProjects(host, [pid]);
    if (project?.kind !== 'project') return;
    const { total, writes } = await recounted(host, project, before, fids);
    const [last = [], ...earlier] = chunksOf(writes, MAX_WRITES - 2);
    let rev = before?.rev ?? 0;
    // Until the last of these the ledger has no total, so after a crash everything is counted again.
    for (const chunk of earlier) await commit(host, [findingLedgers.save({ pid, rev: ++rev }), ...chunk]);
    await commit(host, [
      findingLedgers.save({ pid, inheritedUntil: inheritedUntil(project), total, rev: rev + 1 }),
      ...last,
      project.status === 'deleted'
        ? projectFacts.remove(project)
        : projectFacts.put(await factsOf(host, project, total)),
    ]);
  });
  await forgetIfGone(host, pid);
}

/** Comes after a count, which may have been written behind a purge that was already clearing up. */
export async function forgetIfGone(host: Host, pid: string): Promise<void> {
  if ((await getEngagements(host, [pid])).length === 0) await forgetProject(host, pid);
}
