import type { Host } from '#functions/integrations/host.ts';
import { reviewStanding } from '#functions/services/findings/review-score.ts';
import { commit, retrying } from '#functions/store/commit.ts';
import { getEngagements } from '#functions/store/engagements.ts';
import { allOf } from '#functions/store/entity.ts';
import { bandOf, findingsInBand, findingsOf } from '#functions/store/findings.ts';
import { getProjects } from '#functions/store/projects.ts';
import { quotes } from '#functions/store/quotes.ts';
import { type FindingLedger, findingLedgers, forgetProject, projectFacts } from '#functions/store/stats.ts';
import { groupBy, sumOf } from '#shared/domain/common/figures.ts';
import type { StoredFinding } from '#shared/domain/findings/finding.ts';
import type { Project } from '#shared/domain/projects/project.ts';
import { deliveryMonth, type ProjectFacts, sumOfTallies, tallyOf } from '#shared/domain/stats/facts.ts';

/** Reads the bands that hold `fids` afresh, or every band if there is nothing to build on. */
async function nextLedger(host: Host, project: Project, before?: FindingLedger, fids?: string[]) {
  const { pid } = project;
  const inheritedUntil = project.forkedFrom ? project.created : 0;
  const bands = new Map<string, StoredFinding[]>();
  const kept = fids && before?.inheritedUntil === inheritedUntil ? before.bands : undefined;
  if (kept)
    for (const band of new Set(fids?.map(bandOf))) bands.set(band, await findingsInBand(host, pid, band));
  const read = kept ? bands : groupBy(await allOf(findingsOf(host, pid)), ({ fid }) => bandOf(fid));
  const fresh = [...read].map(([band, found]) => [
    band,
    tallyOf(found.filter(({ created }) => created > inheritedUntil)),
  ]);
  return {
    pid,
    inheritedUntil,
    bands: { ...kept, ...Object.fromEntries(fresh) },
    rev: (before?.rev ?? 0) + 1,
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

async function factsOf(host: Host, project: Project, { bands }: FindingLedger): Promise<ProjectFacts> {
  const { pid, type, schedule, days, assignees, loc, bu, status } = project;
  const delivered = deliveryMonth(project);
  return {
    ...{ pid, type, schedule, days, assignees, loc, units: bu, delivered },
    booked: status !== 'canceled' && (status !== 'archived' || delivered !== undefined),
    findings: sumOfTallies(Object.values(bands)),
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
    const ledger = await nextLedger(host, project, before, fids);
    await commit(host, [
      findingLedgers.save(ledger),
      project.status === 'deleted'
        ? projectFacts.remove(project)
        : projectFacts.put(await factsOf(host, project, ledger)),
    ]);
  });
  await forgetIfGone(host, pid);
}

/** Comes after a count, which may have been written behind a purge that was already clearing up. */
export async function forgetIfGone(host: Host, pid: string): Promise<void> {
  if ((await getEngagements(host, [pid])).length === 0) await forgetProject(host, pid);
}
