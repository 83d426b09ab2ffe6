import type { Fields, Reading } from '#functions/engines/formats/import/reading.ts';
import { fromPlain, paragraphs } from '#functions/engines/formats/plain-text.ts';
import { keysOf } from '#shared/domain/common/fields.ts';
import type { Category } from '#shared/domain/findings/category.ts';
import { findingFields } from '#shared/domain/findings/finding.ts';
import { onScale, priorityOf, Severity } from '#shared/domain/findings/severity.ts';
import { severityOf } from './common.ts';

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

const MAX_EVIDENCE = 20;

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
  const cvss = findingFields.shape.cvss.safeParse(given).data;
  return cvss === undefined ? { cvss: '', notes: `CVSS vector: ${fromPlain(given)}` } : { cvss };
}

const clipped = (text: string | undefined, max: number) =>
  text && text.length > max ? `${text.slice(0, max - 1)}…` : text || undefined;

/** Scanners' payloads make long addresses. */
const fitted = ({ target, method, parameter, note }: Target) => ({
  target: clipped(target, 2000),
  method: clipped(method, 20),
  parameter: clipped(parameter, 500),
  note: clipped(note, 2000),
});

function evidenceOf(hits: Hit[]): string {
  const shown = hits.slice(0, MAX_EVIDENCE).map(({ at, evidence }) => {
    const text = evidence();
    const heading = [at.method, clipped(at.target, 300), at.parameter && `(${at.parameter})`]
      .filter(Boolean)
      .join(' ');
    return text && paragraphs(`**${fromPlain(heading)}**`, text);
  });
  const more = hits.length - MAX_EVIDENCE;
  return paragraphs(...new Set(shown), more > 0 && `The evidence for ${more} more is in the scanner's file.`);
}

const ratingOf = ({ severity }: Hit) => Severity.safeParse(severityOf(severity)).data ?? null;

/** Adds one finding for each issue type, with all its places and the rating of the worst. */
export function addByIssueType(reading: Reading, tool: string, hits: Hit[]): void {
  const types = new Map<string, Hit[]>();
  for (const hit of hits) {
    if (!hit.rule) reading.fault(hit.place, 'It names no issue type');
    else if (!types.get(hit.rule)?.push(hit)) types.set(hit.rule, [hit]);
  }
  for (const [rule, ofType] of types) {
    const worst = ofType.reduce((a, b) => (priorityOf(ratingOf(b)) < priorityOf(ratingOf(a)) ? b : a));
    const rating = ratingOf(worst);
    const issue = worst.issue();
    const places = ofType.filter(({ at }) => at.target).map(({ at }) => fitted(at));
    reading.add({
      place: worst.place,
      tool,
      fields: {
        ...issue,
        ...cvssFields(issue.cvss),
        rule,
        severity: rating ? onScale(rating, 'pentest') : severityOf(worst.severity),
        category: issue.cwe.flatMap(categoryOf).slice(0, 1),
        pentestLocations: [...new Map(places.map((at) => [JSON.stringify(at), at])).values()],
        proofOfConcept: evidenceOf(ofType),
      },
    });
  }
}

/** The web addresses in some text or HTML. */
export const addressesIn = (text: string) =>
  (text.match(/https?:\/\/[^\s"<>]+/g) ?? []).map((address) => address.replaceAll('&amp;', '&'));
