import { placeKey } from '#functions/engines/formats/import/again/sighting.ts';
import type { Fields, Reading } from '#functions/engines/formats/import/reading.ts';
import { fromPlain, paragraphs } from '#functions/engines/formats/plain-text.ts';
import { keysOf } from '#shared/domain/common/fields.ts';
import { groupBy } from '#shared/domain/common/figures.ts';
import { countOf } from '#shared/domain/common/format.ts';
import type { Category } from '#shared/domain/findings/category.ts';
import { findingFields } from '#shared/domain/findings/finding.ts';
import { onScale, priorityOf, Severity } from '#shared/domain/findings/severity.ts';
import { severityOf, vectorIn } from './common.ts';

export interface Target {
  target: string;
  method?: string;
  parameter?: string;
  note?: string;
}

/** One issue at one place. Its texts are functions, since few of a large scan's hits need theirs converted. */
export interface Hit {
  place: string;
  /** The scanner's id for the issue type. */
  rule: string;
  severity: string;
  at: Target;
  issue: () => Fields & { cwe: string[]; cvss?: string };
  /** Markdown. */
  evidence: () => string;
}

/** How many hits a finding shows the evidence of. More would bury the finding in its report. */
const MAX_EVIDENCE = 20;
/** Within a text's limit, at three bytes each. */
const MAX_EVIDENCE_CHARACTERS = 250_000;

const CWES_BY_CATEGORY = {
  injection: [20, 74, 77, 78, 79, 80, 89, 90, 91, 93, 94, 95, 97, 113, 116, 502, 611, 643, 917, 943, 1336],
  brokenAccessControl: [22, 23, 264, 284, 285, 287, 306, 352, 425, 601, 639, 862, 863, 918],
  informationDisclosure: [200, 201, 203, 204, 209, 213, 497, 538, 540, 541, 548, 598, 615],
  sessionManagement: [384, 565, 613, 614, 1004, 1275],
  insufficientCryptography: [295, 310, 311, 319, 326, 327, 328, 330, 523],
  securityMisconfiguration: [16, 436, 693, 829, 933, 942, 1021],
  insecureDataStorage: [312, 522, 524, 525, 922],
  accountPolicy: [307, 521, 640, 798],
  denialOfService: [400, 770, 1333],
} satisfies Partial<Record<Category, number[]>>;

const categoryOf = (id: string) =>
  keysOf(CWES_BY_CATEGORY).filter((category) => CWES_BY_CATEGORY[category].includes(Number(id.slice(4))));

/** A vector that a finding can't carry, such as one of version 2, goes into the notes. */
function cvssFields(given = '') {
  const cvss = findingFields.shape.cvss.safeParse(vectorIn(given)).data;
  return cvss === undefined ? { cvss: '', notes: `CVSS vector: ${fromPlain(given)}` } : { cvss };
}

const clipped = (text: string | undefined, max: number) =>
  text && text.length > max ? `${text.slice(0, max - 1)}…` : text || undefined;

/** Scanners' payloads make long addresses. */
const fitted = ({ target, method, parameter, note }: Target) => ({
  target: clipped(target.trim(), 2000) ?? '',
  method: clipped(method?.trim(), 20),
  parameter: clipped(parameter?.trim(), 500),
  note: clipped(note?.trim(), 2000),
});

function sectionOf({ at, evidence }: Hit): string {
  const text = evidence();
  const heading = [at.method, clipped(at.target, 300), at.parameter && `(${at.parameter})`]
    .filter(Boolean)
    .join(' ');
  return text && paragraphs(heading && `**${fromPlain(heading)}**`, text);
}

/** The evidence of each hit, for as long as there is room. A later import takes that of the places which are new. */
function sectionsOf(hits: Hit[]): Map<Hit, string> {
  const sections = new Map<Hit, string>();
  let room = MAX_EVIDENCE_CHARACTERS;
  for (const hit of hits) {
    const section = room > 0 ? sectionOf(hit) : '';
    room -= section.length;
    sections.set(hit, room >= 0 || sections.size === 0 ? section.slice(0, MAX_EVIDENCE_CHARACTERS) : '');
  }
  return sections;
}

const ratingOf = ({ severity }: Hit) => Severity.safeParse(severityOf(severity)).data ?? null;

const worstFirst = (hits: Hit[]) =>
  hits.toSorted((a, b) => priorityOf(ratingOf(a)) - priorityOf(ratingOf(b)));

/** Adds one finding for each issue type, with all its places and the rating of the worst. */
export function addByIssueType(reading: Reading, tool: string, hits: Hit[]): void {
  reading.tools.add(tool);
  for (const { place } of hits.filter(({ rule }) => !rule)) reading.fault(place, 'It names no issue type');
  for (const [rule, ofType] of groupBy(hits, (hit) => hit.rule)) {
    const ranked = worstFirst(ofType);
    const [worst] = ranked;
    if (!rule || !worst) continue;
    const rating = ratingOf(worst);
    const issue = worst.issue();
    const sections = sectionsOf(ranked);
    const distinct = [...new Set(sections.values())].filter(Boolean);
    const hasAll =
      distinct.length <= MAX_EVIDENCE && ranked.every((hit) => sections.get(hit) || !hit.evidence());
    const rest = `It shows the evidence of ${countOf(Math.min(distinct.length, MAX_EVIDENCE), 'hit')}. The rest is in the scanner's file`;
    if (!hasAll) reading.warn(worst.place, `"${issue.title}" has ${countOf(ofType.length, 'hit')}. ${rest}`);

    const places = groupBy(
      ofType.filter(({ at }) => at.target),
      ({ at }) => placeKey(tool, fitted(at)),
    );
    const atTargets = [...places.values()].flatMap((same) => {
      const [first] = worstFirst(same);
      const evidence = paragraphs(...new Set(same.map((hit) => sections.get(hit))));
      return first ? { at: fitted(first.at), severity: ratingOf(first), evidence } : [];
    });
    reading.add({
      place: worst.place,
      tool,
      gathers: 'targets',
      atTargets,
      fields: {
        ...issue,
        ...cvssFields(issue.cvss),
        rule,
        severity: rating ? onScale(rating, 'pentest') : severityOf(worst.severity),
        category: issue.cwe.flatMap(categoryOf).slice(0, 1),
        pentestLocations: atTargets.map(({ at }) => at),
        proofOfConcept: paragraphs(...distinct.slice(0, MAX_EVIDENCE), !hasAll && `${rest}.`),
      },
    });
  }
}

/** The web addresses in some text or HTML. */
export const addressesIn = (text: string) =>
  (text.match(/https?:\/\/[^\s"<>]+/g) ?? []).map((address) => address.replaceAll('&amp;', '&'));
