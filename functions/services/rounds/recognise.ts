import type { Host } from '#functions/integrations/host.ts';
import { groupBy } from '#shared/domain/common/figures.ts';
import { Refusal } from '#shared/domain/common/refusal.ts';
import type { StoredFinding } from '#shared/domain/findings/finding.ts';
import { pairHits } from '#shared/domain/findings/same-finding.ts';
import type { Project } from '#shared/domain/projects/project.ts';
import { locationsOn, rootAt } from '#shared/domain/rounds/following.ts';
import type { Location } from '#shared/domain/sources/location.ts';
import { rootOf, type Source } from '#shared/domain/sources/source.ts';
import type { ToolFinding } from '#shared/domain/tasks/check-result.ts';
import { compareSources, locationOf, placeOf } from './compare-sources.ts';

/** Where some findings' code is on `to`. The comparison is skipped for those that have been there. */
async function linesOn(host: Host, { sources }: Project, to: Source, findings: StoredFinding[]) {
  const root = rootOf(to);
  const lines = new Map<StoredFinding, Location[]>(
    findings.map((finding) => [finding, finding.formerLocations ? locationsOn(finding, root) : []]),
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
      const places = locationsOn(finding, earlier).flatMap((at) => compared?.follow(placeOf(at)).place ?? []);
      lines.set(
        finding,
        places.map((place) => locationOf(root, place)),
      );
    }
  }
  return lines;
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
    const followed = [...(await linesOn(host, project, source, [...missed]))].map(([finding, locations]) => ({
      finding,
      rule: finding.rule,
      // One that was imported from the tool's own file has a fingerprint that no check gives.
      locations:
        locations.length === 0 && finding.creator !== finding.origin.toolId ? finding.locations : locations,
    }));
    const unpaired = fresh.filter((hit) => !prints.has(hit));
    for (const [hit, { finding }] of pairHits(followed, unpaired)) {
      missed.delete(finding);
      prints.set(hit, finding.fingerprint);
    }
  }
  return results.map((result) => ({ ...result, fingerprint: prints.get(result) ?? result.fingerprint }));
}
