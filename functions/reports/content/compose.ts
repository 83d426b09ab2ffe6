import type { Block, ReportDocument } from '#functions/reports/document.ts';
import { caveats, disclaimer, engagements, introductions } from '#functions/reports/texts.ts';
import type { Finding } from '#shared/domain/finding.ts';
import { type ReportVersion, reportTypes } from '#shared/domain/report.ts';
import { appendix } from './appendix.ts';
import { introduced, paragraph, plain } from './blocks.ts';
import { dayOf } from './dates.ts';
import { codebase, methods, overview, scope } from './engagement.ts';
import { codeReader } from './excerpts.ts';
import { findingBlock, findingsTable } from './findings.ts';
import { evidence, rootCauses, timeline } from './incident.ts';
import { markdown } from './markdown.ts';
import { summary } from './summary.ts';

export interface ReportInput {
  version: ReportVersion;
  /** The text of the files that findings point at, by a location's `file`. A missing one gets no excerpt. */
  files: ReadonlyMap<string, string>;
}

function sectionsOf({ version, files }: ReportInput): Record<string, Block[]> {
  const { firm, project, report, findings } = version;
  const read = codeReader(files);
  const inFull = (group: Finding[]) => group.map((finding) => findingBlock(finding, read));
  const listed = (group: Finding[]) => [...findingsTable(group), ...inFull(group)];

  const causes = rootCauses(version);
  const others = findings.filter((finding) => !causes.includes(finding));
  const isOptimization = ({ severity }: Finding) => severity === 'optimization';

  return {
    Overview: overview(version),
    Timeline: timeline(project),
    'Root Cause': inFull(causes),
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
    Appendix: appendix(version),
    Disclaimer: disclaimer(firm.name).flatMap((text) => paragraph(plain(text))),
  };
}

/** Turns a version's records into the document that a client reads. */
export function composeReport(input: ReportInput): ReportDocument {
  const { version } = input;
  const { firm, project, report, type, created } = version;
  const cover = {
    'Prepared For': project.client,
    'Prepared By': firm.name,
    Date: dayOf(report.delivered ?? created),
    Version: `${version.version}`,
  };
  return {
    subject: project.name,
    title: reportTypes[type].label,
    engagement: engagements[project.type],
    firm: firm.name,
    cover: Object.entries(cover).flatMap(([label, text]) => (text ? { label, text } : [])),
    caveat: type === 'final' ? undefined : caveats[type],
    summary: { title: 'Executive Summary', blocks: summary(version) },
    sections: Object.entries(sectionsOf(input)).flatMap(([title, blocks]) =>
      blocks.length > 0 ? { title, blocks } : [],
    ),
  };
}
