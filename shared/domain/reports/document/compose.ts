import { keysOf } from '#shared/domain/common/fields.ts';
import type { Finding } from '#shared/domain/findings/finding.ts';
import { idWriter } from '#shared/domain/findings/references.ts';
import type { VersionContent } from '#shared/domain/reports/report.ts';
import { reportTypes } from '#shared/domain/reports/report-labels.ts';
import { appendix } from './appendix.ts';
import { address, introduced, paragraph, plain, prose, standardProse, standardText } from './blocks.ts';
import { checkBlocks } from './checks.ts';
import { dayOf } from './dates.ts';
import { codebase, methods, overview, scope } from './engagement.ts';
import { findingBlock, findingsTable } from './findings.ts';
import { evidence, flowOfFunds, timeline } from './incident.ts';
import type { DocumentOf, Draft } from './model.ts';
import { findingsBySection, type SectionName, sectionTitles } from './outline.ts';
import { proofBlocks } from './proofs.ts';
import { summary } from './summary.ts';
import { testedPropertyBlocks } from './tested-properties.ts';
import { paletteOf } from './theme.ts';
import { engagements, introductions, previewCaveat } from './wording.ts';

/** A preview has no number. */
export type Composable = VersionContent & { version?: number; created: number };

const authenticity = (firm: string, url: string) =>
  paragraph([
    ...plain(`To check that ${firm} issued this very file, and whether it was signed off, open it at `),
    ...address(url),
    ...plain('. The file stays on your computer.'),
  ]);

function bodiesOf(version: Composable, verifyUrl?: string): Record<SectionName, Draft[]> {
  const { firm, project, report } = version;
  const inFull = (group: Finding[]) =>
    group.map((finding) => findingBlock(finding, project.type, version.evidence, version.responses));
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
    methods: [...methods(version), ...checkBlocks(version.checks)],
    review: prose(report.review, { field: 'review' }),
    findings: listed(groups.findings),
    optimizations: introduced(introductions.optimizations, listed(groups.optimizations)),
    recommendations: project.type === 'incident' ? prose(project.recommendation) : [],
    proofs: proofBlocks(version.proofs),
    testedProperties: testedPropertyBlocks(version.autotestRequests),
    appendix: appendix(version),
    authenticity: verifyUrl ? authenticity(firm.name, verifyUrl) : [],
    about: standardProse(version, 'about'),
    disclaimer: standardProse(version, 'disclaimer'),
  };
}

function caveatOf(version: Composable): DocumentOf<Draft>['caveat'] {
  if (version.version === undefined) return previewCaveat;
  return {
    draft: { label: 'Draft', text: standardText(version, 'draftCaveat') },
    preliminary: { label: 'Preliminary', text: standardText(version, 'preliminaryCaveat') },
    final: undefined,
  }[version.report.type];
}

/** Turns a version's records into what a client reads. `verifyUrl` is where a reader can check an issued file. */
export function composeDocument(version: Composable, verifyUrl?: string): DocumentOf<Draft> {
  const { firm, settings, project, report, created } = version;
  const cover = {
    'Prepared For': project.client,
    'Prepared By': firm.name,
    Date: dayOf(report.delivered ?? created),
    Version: `${version.version ?? previewCaveat.label}${version.edition ? ', public edition' : ''}`,
  };
  const [titles, bodies] = [sectionTitles(version), bodiesOf(version, verifyUrl)];
  const withIds = idWriter(project.pid, version.findings);
  const named = (block: Draft): Draft => {
    if (block.kind === 'finding') return { ...block, blocks: block.blocks.map(named) };
    return block.kind === 'prose' ? { ...block, source: withIds(block.source) } : block;
  };
  const section = (name: SectionName) => ({ title: titles[name], blocks: bodies[name].map(named) });
  return {
    subject: project.name,
    title: reportTypes[report.type].label,
    engagement: engagements[project.type],
    firm: firm.name,
    palette: paletteOf(settings),
    created,
    cover: Object.entries(cover).flatMap(([label, text]) => (text ? { label, text } : [])),
    caveat: caveatOf(version),
    summary: section('summary'),
    sections: keysOf(titles)
      .filter((name) => name !== 'summary' && bodies[name].length > 0)
      .map(section),
  };
}
