import type { Block, Picture, ReportDocument } from '#functions/reports/document.ts';
import { engagements, introductions, previewCaveat } from '#functions/reports/texts.ts';
import { paletteOf } from '#functions/reports/theme.ts';
import type { Finding } from '#shared/domain/finding.ts';
import { reportTypes, type VersionContent } from '#shared/domain/report.ts';
import { appendix } from './appendix.ts';
import { address, introduced, paragraph, plain } from './blocks.ts';
import { dayOf } from './dates.ts';
import { codebase, methods, overview, scope } from './engagement.ts';
import { codeReader } from './excerpts.ts';
import { findingBlock, findingsTable } from './findings.ts';
import { withKnownImages } from './images.ts';
import { evidence, flowOfFunds, rootCauses, timeline } from './incident.ts';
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

function sectionsOf({ version, files, verifyUrl }: ReportInput): Record<string, Block[]> {
  const { firm, project, report, findings } = version;
  const read = codeReader(files);
  const inFull = (group: Finding[]) => group.map((finding) => findingBlock(finding, version, read));
  const listed = (group: Finding[]) => [...findingsTable(group), ...inFull(group)];

  const causes = rootCauses(version);
  const others = findings.filter((finding) => !causes.includes(finding));
  const isOptimization = ({ severity }: Finding) => severity === 'optimization';

  return {
    Overview: overview(version),
    Timeline: timeline(project),
    'Root Cause': inFull(causes),
    'Flow of Funds': flowOfFunds(project),
    'On-Chain Evidence': evidence(project),
    Codebase: codebase(version),
    Scope: scope(version),
    Methods: methods(version),
    'Review Notes': markdown(report.review),
    [causes.length > 0 ? 'Other Findings' : 'Findings']: listed(
      others.filter((finding) => !isOptimization(finding)),
    ),
    Optimizations: introduced(introductions.optimizations, listed(others.filter(isOptimization))),
    Recommendations: project.type === 'incident' ? markdown(project.recommendation) : [],
    'Appendix: Formal Verification': proofBlocks(version.proofs),
    'Appendix: Tested Properties': testedPropertyBlocks(version.autotestRequests),
    Appendix: appendix(version),
    Authenticity: verifyUrl ? authenticity(firm.name, verifyUrl) : [],
    [`About ${firm.name}`]: markdown(standardText(version, 'about')),
    Disclaimer: markdown(standardText(version, 'disclaimer')),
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
  const section = (title: string, blocks: Block[]) => ({ title, blocks: withKnownImages(blocks, pictures) });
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
    summary: section('Executive Summary', summary(version)),
    sections: Object.entries(sectionsOf(input)).flatMap(([title, blocks]) =>
      blocks.length > 0 ? section(title, blocks) : [],
    ),
    pictures,
  };
}
