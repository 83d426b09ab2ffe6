import type { Finding } from '#shared/domain/findings/finding.ts';
import type { Location } from '#shared/domain/sources/location.ts';
import { isDismissed } from './views.ts';

const overlap = (a: Location, b: Location) => a.start.line <= b.end.line && b.start.line <= a.end.line;

/** Only a check's finding that still counts has a class to compare. */
const classOf = (finding: Finding) =>
  finding.origin.toolId && !isDismissed(finding) ? finding.swc?.[0] : undefined;

/** Looks up the findings of other checks that have the same first SWC class on overlapping lines. */
export function duplicatesAmong(findings: readonly Finding[]): (finding: Finding) => Finding[] {
  const byClass = new Map<string | undefined, Finding[]>();
  for (const finding of findings.filter(classOf)) {
    const peers = byClass.get(classOf(finding)) ?? [];
    peers.push(finding);
    byClass.set(classOf(finding), peers);
  }
  return (finding) =>
    (byClass.get(classOf(finding)) ?? []).filter(
      (other) =>
        other.origin.toolId !== finding.origin.toolId &&
        other.locations.some((a) => finding.locations.some((b) => overlap(a, b) && a.file === b.file)),
    );
}
