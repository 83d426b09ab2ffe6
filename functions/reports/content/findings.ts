import type { Block, FindingBlock, Run } from '#functions/reports/document.ts';
import { categoryLabels } from '#shared/domain/category.ts';
import { type Finding, findingLabels } from '#shared/domain/finding.ts';
import { address, bullets, column, factsOf, plain, separated, table, titled } from './blocks.ts';
import { type CodeReader, excerpts } from './excerpts.ts';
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

export const findingsTable = (findings: readonly Finding[]): Block[] =>
  table(
    [column('ID', 11), column('Title and Category', 52), column('Severity', 17), column('Status', 21)],
    findings.map((finding) => [
      linkTo(finding),
      separated(
        [withCodeSpans(finding.title), categoriesOf(finding).map((run) => ({ ...run, muted: true }))],
        '\n',
      ),
      badge(severityRating(finding.severity)),
      badge(statusRating(finding.status)),
    ]),
  );

/** Names every field that a client may see. Whatever isn't read here stays inside the firm. */
export function findingBlock(finding: Finding, read: CodeReader): FindingBlock {
  const severity = severityRating(finding.severity);
  const language = extensionOf(finding.locations[0]?.file ?? '');
  const part = (field: Prose) => titled(findingLabels[field], markdown(finding[field], language));
  const references = finding.references.map(({ value, description }) =>
    separated([plain(description), address(value)], ': '),
  );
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
      Class: plain(finding.swc?.join(', ')),
    }),
    locations: locationList(finding.locations),
    blocks: [
      ...titled(findingLabels.pentestLocations, pentestLocationTable(finding.pentestLocations)),
      ...part('introduction'),
      ...part('description'),
      ...titled('Affected Code', excerpts(finding.locations, read)),
      ...part('impact'),
      ...part('reproduce'),
      ...part('proofOfConcept'),
      ...part('recommendation'),
      ...part('alleviation'),
      ...titled(findingLabels.references, bullets(references)),
    ],
  };
}
