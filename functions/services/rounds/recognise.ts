import type { Host } from '#functions/integrations/host.ts';
import { groupBy } from '#shared/domain/common/figures.ts';
import { Refusal } from '#shared/domain/common/refusal.ts';
import type { StoredFinding } from '#shared/domain/findings/finding.ts';
import { pairHits, subjectOf } from '#shared/domain/findings/same-finding.ts';
import type { Project } from '#shared/domain/projects/project.ts';
import { locationsOn, rootAt } from '#shared/domain/rounds/following.ts';
import type { Location } from '#shared/domain/sources/location.ts';
import { rootOf, type Source } from '#shared/domain/sources/source.ts';
import type { ToolFinding } from '#shared/domain/tasks/check-result.ts';
import { compareSources, locationOf, placeOf } from './compare-sources.ts';

/** Where some findings' code is on `to`, and what they are about there. The comparison is skipped for those that have been there. */
async function linesOn(host: Host, { sources }: Project, to: Source, findings: StoredFinding[]) {
  const root = rootOf(to);
  const lines = new Map<StoredFinding, Location[]>(
    findings.map((finding) => [finding, finding.formerLocations ? locationsOn(finding, root) : []]),
  );
  const subjects = new Map(
    [...lines].map(([finding, [first]]) => [finding, first && subjectOf(finding, placeOf(first).path)]),
  );
  const away = findings.filter((finding) => locationsOn(finding, root).length === 0);
  for (const [earlier, group] of groupBy(away, ({ locations: [first] }) => (first && rootAt(first)) ?? '')) {
    const from = sources.find((source) => rootOf(source) === earlier);
    // Two sources that are both selected are different code, not two versions of the same.
    if (!from || (from.selected && sources.some((one) => one.selected && rootOf(one) === root))) continue;
    const cited = group.flatMap((finding) => locationsOn(finding, earlier));
    const compared = await compareSources(host, from, to, cited).catch((error: unknown) => {
      if (!(error instanceof Refusal)) throw error;
    });
    for (const finding of group) {
      const [first] = finding.locations;
      subjects.set(finding, first && subjectOf(finding, compared?.pathOf(placeOf(first).path)));
      const places = locationsOn(finding, earlier).flatMap((at) => compared?.follow(placeOf(at)).place ?? []);
      lines.set(
        finding,
        places.map((place) => locationOf(root, place)),
      );
    }
  }
  return { lines, subjects };
}

/**
 * A check's results, with the fingerprint of the known finding that each repeats. Renaming a file or a function,
 * or editing a line, changes a fingerprint, but the flaw is the one that was triaged.
 */
export async function recognised(
  host: Host,
  project: Project,
  sources: Source[],
  known: StoredFinding[],
  results: ToolFinding[],
): Promise<ToolFinding[]> {
  const printsOf = (all: { fingerprint?: string }[]) => new Set(all.map(({ fingerprint }) => fingerprint));
  const [knownPrints, raisedPrints] = [printsOf(known), printsOf(results)];
  const fresh = results.filter(({ fingerprint }) => !knownPrints.has(fingerprint));
  const rules = new Set<string | undefined>(fresh.map(({ rule }) => rule));
  const missed = new Set(
    known.filter(({ fingerprint, rule }) => !raisedPrints.has(fingerprint) && rules.has(rule)),
  );
  const prints = new Map<ToolFinding, string | undefined>();
  for (const source of sources) {
    const { lines, subjects } = await linesOn(host, project, source, [...missed]);
    const followed = [...lines].map(([finding, locations]) => ({
      finding,
      rule: finding.rule,
      // One that was imported from the tool's own file has a fingerprint that no check gives.
      locations:
        locations.length === 0 && finding.creator !== finding.origin.toolId ? finding.locations : locations,
    }));
    const unpaired = fresh.filter((hit) => !prints.has(hit));
    const pair = (hit: ToolFinding, finding: StoredFinding) =>
      missed.delete(finding) && prints.set(hit, finding.fingerprint);
    // Two roles may share a function, so the subject goes before the lines.
    const bySubject = groupBy([...subjects], ([, subject = '']) => subject);
    for (const [subject, [hit, ...more]] of groupBy(unpaired, (each) => subjectOf(each) ?? '')) {
      const [[finding] = [], ...others] = bySubject.get(subject) ?? [];
      if (subject && hit && finding && more.length + others.length === 0) pair(hit, finding);
    }
    const left = followed.filter(({ finding }) => missed.has(finding));
    for (const [hit, { finding }] of pairHits(
      left,
      unpaired.filter((each) => !prints.has(each)),
    ))
      pair(hit, finding);
  }
  return results.map((result) => ({ ...result, fingerprint: prints.get(result) ?? result.fingerprint }));
}
