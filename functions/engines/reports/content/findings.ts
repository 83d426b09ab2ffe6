import type { Block, FindingBlock, Run } from '#functions/engines/reports/document.ts';
import { retestResults } from '#functions/engines/reports/texts.ts';
import { categoryLabels } from '#shared/domain/findings/category.ts';
import { scoreCvss } from '#shared/domain/findings/cvss.ts';
import { type Finding, findingLabels } from '#shared/domain/findings/finding.ts';
import type { VersionContent } from '#shared/domain/reports/report.ts';
import { address, bullets, column, factsOf, paragraph, plain, separated, table, titled } from './blocks.ts';
import { type CodeReader, excerpts } from './excerpts.ts';
import { evidenceOf } from './images.ts';
import { extensionOf, locationList, pentestLocationTable } from './locations.ts';
import { markdown, withCodeSpans } from './markdown.ts';
import { badge, severityRating, statusRating } from './ratings.ts';

type Prose =
  | 'introduction'
  | 'description'
  | 'impact'
  | 'reproduce'
  | 'proofOfConcept'
  | 'recommendation'
  | 'alleviation';

const idOf = (finding: Finding) => finding.id ?? finding.fid;

// The parts of a split finding share their fid.
const anchorOf = (finding: Finding) => `finding-${finding.fid}-${idOf(finding)}`;

const categoriesOf = ({ category }: Finding) =>
  plain(category.map((name) => categoryLabels[name]).join(', '));

export const linkTo = (finding: Finding): Run[] => [
  { text: idOf(finding), to: anchorOf(finding), bold: true },
];

function cvssOf({ cvss }: Finding): Run[] {
  if (!cvss) return [];
  const { score, rating } = scoreCvss(cvss);
  return [
    { text: `${score.toFixed(1)} ${rating}`, bold: true },
    { text: '   ' },
    { text: cvss, code: true, muted: true },
  ];
}

const weaknessesOf = ({ cwe, swc = [] }: Finding) =>
  separated(
    [
      ...cwe.map((id) => [
        { text: id, href: `https://cwe.mitre.org/data/definitions/${id.replace('CWE-', '')}.html` },
      ]),
      ...swc.map((id) => plain(id)),
    ],
    ', ',
  );

/** A pending finding has had no retest, unless its authors have written of one. */
function retestOf({ status, alleviation }: Finding): Block[] {
  const account = markdown(alleviation);
  if (status === 'pending') return account;
  return [
    ...paragraph([
      ...badge(statusRating(status)).map((run) => ({ ...run, bold: true })),
      { text: `: ${retestResults[status]}` },
    ]),
    ...account,
  ];
}

export const findingsTable = (findings: readonly Finding[]): Block[] =>
  table(
    [
      column('ID', 11),
      column('Title and Category', findings.some(({ cvss }) => cvss) ? 44 : 52),
      column('CVSS', 8),
      column('Severity', 17),
      column('Status', 21),
    ],
    findings.map((finding) => [
      linkTo(finding),
      separated(
        [withCodeSpans(finding.title), categoriesOf(finding).map((run) => ({ ...run, muted: true }))],
        '\n',
      ),
      plain(finding.cvss && scoreCvss(finding.cvss).score.toFixed(1)),
      badge(severityRating(finding.severity)),
      badge(statusRating(finding.status)),
    ]),
  );

/** After a fix, the description is still about the code as it was found, so the reader gets both. */
function quotedCode({ locations, foundAt = [] }: Finding, read: CodeReader) {
  const [found, now] = [excerpts(foundAt, read), excerpts(locations, read)];
  if (found.length === 0) return titled('Affected Code', now);
  return [...titled('Affected Code, as Found', found), ...titled('Affected Code, as Last Reviewed', now)];
}

/** Names every field that a client may see. Whatever isn't read here stays inside the firm. */
export function findingBlock(
  finding: Finding,
  { project, evidence }: VersionContent,
  read: CodeReader,
): FindingBlock {
  const severity = severityRating(finding.severity);
  const language = extensionOf(finding.locations[0]?.file ?? '');
  const part = (field: Prose) => titled(findingLabels[field], markdown(finding[field], language));
  const references = finding.references.map(({ value, description }) =>
    separated([plain(description), address(value)], ': '),
  );
  const account = [
    ...titled(findingLabels.pentestLocations, pentestLocationTable(finding.pentestLocations)),
    ...part('introduction'),
    ...part('description'),
    ...quotedCode(finding, read),
    ...part('impact'),
    ...part('reproduce'),
    ...part('proofOfConcept'),
  ];
  const outcome = [
    ...part('recommendation'),
    ...(project.type === 'pentest' ? titled('Retest Result', retestOf(finding)) : part('alleviation')),
    ...titled(findingLabels.references, bullets(references)),
  ];
  const attached = evidence.filter(({ fid }) => fid === finding.fid);
  return {
    kind: 'finding',
    anchor: anchorOf(finding),
    id: idOf(finding),
    title: withCodeSpans(finding.title),
    color: severity.color,
    ratings: factsOf({
      Severity: badge(severity),
      Status: badge(statusRating(finding.status)),
      Category: categoriesOf(finding),
      Weakness: weaknessesOf(finding),
    }),
    details: factsOf({ CVSS: cvssOf(finding), Locations: locationList(finding.locations) }),
    blocks: [...account, ...titled('Evidence', evidenceOf(attached, [...account, ...outcome])), ...outcome],
  };
}
