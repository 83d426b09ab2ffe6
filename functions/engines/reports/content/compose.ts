import type { Block, Picture, ReportDocument } from '#functions/engines/reports/document.ts';
import { engagements, introductions, previewCaveat } from '#functions/engines/reports/texts.ts';
import { paletteOf } from '#functions/engines/reports/theme.ts';
import { keysOf } from '#shared/domain/common/fields.ts';
import type { Finding } from '#shared/domain/findings/finding.ts';
import { reportTypes, type VersionContent } from '#shared/domain/reports/report.ts';
import { findingsBySection, type SectionName, sectionTitles } from '#shared/domain/reports/report-outline.ts';
import { appendix } from './appendix.ts';
import { address, introduced, paragraph, plain } from './blocks.ts';
import { dayOf } from './dates.ts';
import { codebase, methods, overview, scope } from './engagement.ts';
import { codeReader } from './excerpts.ts';
import { findingBlock, findingsTable } from './findings.ts';
import { withKnownImages } from './images.ts';
import { evidence, flowOfFunds, timeline } from './incident.ts';
import { markdown } from './markdown.ts';
import { proofBlocks } from './proofs.ts';
import { standardText } from './standard-text.ts';
import { summary } from './summary.ts';
import { testedPropertyBlocks } from './tested-properties.ts';

export interface ReportInput {
  /** A preview has no number. */
  version: VersionContent & { version?: number; created: number };
  /** The text of the files that findings point at, by a location's `file`. A missing one gets no excerpt. */
  files: ReadonlyMap<string, string>;
  /** The attachments that could be read as images, by id. */
  pictures?: ReadonlyMap<string, Picture>;
  logo?: Picture;
  /** Where a reader can check the file. A preview has nowhere. */
  verifyUrl?: string;
}

const authenticity = (firm: string, url: string) =>
  paragraph([
    ...plain(`To check that ${firm} issued this very file, and whether it was signed off, open it at `),
    ...address(url),
    ...plain('. The file stays on your computer.'),
  ]);

function bodiesOf({ version, files, verifyUrl }: ReportInput): Record<SectionName, Block[]> {
  const { firm, project, report } = version;
  const read = codeReader(files);
  const inFull = (group: Finding[]) => group.map((finding) => findingBlock(finding, version, read));
  const listed = (group: Finding[]) => [...findingsTable(group), ...inFull(group)];
  const groups = findingsBySection(version);

  return {
    summary: summary(version),
    overview: overview(version),
    timeline: timeline(project),
    rootCause: inFull(groups.rootCause),
    flowOfFunds: flowOfFunds(project),
    evidence: evidence(project),
    codebase: codebase(version),
    scope: scope(version),
    methods: methods(version),
    review: markdown(report.review),
    findings: listed(groups.findings),
    optimizations: introduced(introductions.optimizations, listed(groups.optimizations)),
    recommendations: project.type === 'incident' ? markdown(project.recommendation) : [],
    proofs: proofBlocks(version.proofs),
    testedProperties: testedPropertyBlocks(version.autotestRequests),
    appendix: appendix(version),
    authenticity: verifyUrl ? authenticity(firm.name, verifyUrl) : [],
    about: markdown(standardText(version, 'about')),
    disclaimer: markdown(standardText(version, 'disclaimer')),
  };
}

function caveatOf(version: ReportInput['version']): ReportDocument['caveat'] {
  if (version.version === undefined) return previewCaveat;
  return {
    draft: { label: 'Draft', text: standardText(version, 'draftCaveat') },
    preliminary: { label: 'Preliminary', text: standardText(version, 'preliminaryCaveat') },
    final: undefined,
  }[version.report.type];
}

/** Turns a version's records into the document that a client reads. */
export function composeReport(input: ReportInput): ReportDocument {
  const { version, logo, pictures = new Map() } = input;
  const { firm, settings, project, report, created } = version;
  const cover = {
    'Prepared For': project.client,
    'Prepared By': firm.name,
    Date: dayOf(report.delivered ?? created),
    Version: `${version.version ?? previewCaveat.label}`,
  };
  const [titles, bodies] = [sectionTitles(version), bodiesOf(input)];
  const section = (name: SectionName) => ({
    title: titles[name],
    blocks: withKnownImages(bodies[name], pictures),
  });
  return {
    subject: project.name,
    title: reportTypes[report.type].label,
    engagement: engagements[project.type],
    firm: firm.name,
    logo,
    palette: paletteOf(settings),
    created,
    cover: Object.entries(cover).flatMap(([label, text]) => (text ? { label, text } : [])),
    caveat: caveatOf(version),
    summary: section('summary'),
    sections: keysOf(titles)
      .filter((name) => name !== 'summary' && bodies[name].length > 0)
      .map(section),
    pictures,
  };
}
