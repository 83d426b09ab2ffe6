import { Span } from '@chakra-ui/react';
import type { ReactNode } from 'react';
import { keysOf } from '#shared/domain/common/fields.ts';
import { formatSchedule } from '#shared/domain/common/format.ts';
import type { Finding } from '#shared/domain/findings/finding.ts';
import { type Project, projectLabels } from '#shared/domain/projects/project.ts';
import { optionLabel } from '#shared/domain/projects/project-options.ts';
import type { ReportFields, VersionContent } from '#shared/domain/reports/report.ts';
import { findingsBySection, type SectionName, sectionTitles } from '#shared/domain/reports/report-outline.ts';
import { withNames } from '#shared/domain/reports/report-settings.ts';
import { commitsReviewed } from '#shared/domain/rounds/round.ts';
import { selectedSources, sourceLabel } from '#shared/domain/sources/source.ts';
import { Notice } from '#web/ui/states.tsx';
import { formatUtc } from '#web/ui/utc.ts';
import { FindingCharts, findingsTable } from './findings-summary.tsx';
import { facts, mono, prose, stacked, table, titled } from './parts.tsx';
import { type Place, placeOfSection } from './places.ts';
import { proofsAppendix } from './proofs.tsx';
import { testedProperties } from './tested-properties.tsx';

export interface ReportSection {
  place: Place;
  body: ReactNode;
  /** They follow the body, each in full. */
  findings: Finding[];
}

const amountOf = (amount: number, asset: string) =>
  `${amount.toLocaleString('en-US', { maximumFractionDigits: 18 })} ${asset}`;

const links = (title: string, list: Project['deployments'] = []) =>
  table(
    [title, 'Description'],
    list.map(({ url, description }) => [mono(url), description]),
  );

function projectFacts({ project, people }: VersionContent) {
  const labels = projectLabels(project.type);
  const names = (emails: string[]) => emails.map((email) => people[email] || email).join(', ');
  return facts({
    [labels.client]: project.client,
    [labels.tags]: project.tags.map(optionLabel).join(', '),
    [labels.platform]: project.platform.map(optionLabel).join(', '),
    [labels.language]: project.language.filter((language) => language !== 'Pentest').join(', '),
    [labels.loss]: project.loss && amountOf(project.loss.amount, project.loss.currency),
    Period: formatSchedule(project.schedule),
    [labels.testingWindow]: formatSchedule(project.testingWindow ?? []),
    [labels.testingHours]: project.testingHours,
    'Prepared By': names(project.assignees),
    Reviewer: names(project.reviewer),
  });
}

const incidentParts = ({ timeline, flows, transactions, addresses }: Project) => ({
  timeline: table(
    ['Time (UTC)', 'Event'],
    timeline?.map(({ time, event }) => [formatUtc(time), event]),
  ),
  flowOfFunds: table(
    ['From', 'To', 'Amount', 'Note'],
    flows?.map(({ from, to, amount, asset, note }) => [mono(from), mono(to), amountOf(amount, asset), note]),
  ),
  evidence: stacked(
    table(
      ['Chain', 'Transaction', 'Note'],
      transactions?.map(({ chain, hash, note }) => [optionLabel(chain), mono(hash), note]),
    ),
    table(
      ['Chain', 'Address', 'Note'],
      addresses?.map(({ chain, address, note }) => [optionLabel(chain), mono(address), note]),
    ),
  ),
});

/**
 * A report's sections, without the empty ones. Long lists are built once, so that the function returned is
 * quick enough to call for each key typed into the report's texts.
 */
export function sectionsOf(content: VersionContent): (report: ReportFields) => ReportSection[] {
  const { firm, settings, project, findings, checksums } = content;
  const isIncident = project.type === 'incident';
  const standard = (text: string) => withNames(text, { firm: firm.name, project: project.name });
  const [titles, groups] = [sectionTitles(content), findingsBySection(content)];
  const inFull: Partial<Record<SectionName, Finding[]>> = groups;

  const results =
    findings.length > groups.rootCause.length ? (
      <FindingCharts findings={findings} />
    ) : (
      !isIncident && <Notice tone="info">{standard(settings.noFindings)}</Notice>
    );
  const sources = table(
    ['Source', 'Revision'],
    selectedSources(project.sources).map((source) => [sourceLabel(source), mono(source.commit)]),
  );
  const reviewed = table(
    ['Stage', 'Source', 'Revision'],
    commitsReviewed(content.rounds).map(({ stage, source }) => [
      <Span key="stage" whiteSpace="nowrap">
        {stage}
      </Span>,
      sourceLabel(source),
      mono(source.commit),
    ]),
  );
  const fixed = {
    ...incidentParts(project),
    rootCause: false,
    scope: stacked(
      prose(project.scope),
      links('Target', project.targets),
      table(
        ['File', 'SHA-256', 'Lines'],
        checksums.map(({ path, checksum, loc }) => [mono(path), mono(checksum), loc]),
      ),
    ),
    methods: prose(project.methodology.join(', ')),
    findings: findingsTable(groups.findings),
    optimizations: findingsTable(groups.optimizations),
    recommendations: isIncident && prose(project.recommendation),
    proofs: proofsAppendix(content.proofs),
    testedProperties: testedProperties(content.autotestRequests),
    // It tells how to check a file.
    authenticity: false,
    about: prose(standard(settings.about)),
    disclaimer: prose(standard(settings.disclaimer)),
  };

  return (report) => {
    const bodies: Record<SectionName, ReactNode> = {
      ...fixed,
      summary: stacked(
        prose(
          report.summary.trim() ? report.summary : standard(settings[`${project.type}Opening`]),
          'summary',
        ),
        results,
      ),
      overview: stacked(
        prose(report.description.trim() ? report.description : project.description, 'description'),
        projectFacts(content),
        titled('Components', prose(report.components, 'components')),
      ),
      codebase: stacked(
        sources,
        titled('Commits Reviewed', reviewed),
        titled('Repositories', prose(report.codebase, 'codebase')),
        titled('Commits', prose(report.commit, 'commit')),
        links('Deployment', project.deployments),
      ),
      review: prose(report.review, 'review'),
      appendix: prose(report.appendix, 'appendix'),
    };
    return keysOf(titles)
      .map((name) => ({
        place: placeOfSection(titles[name]),
        body: bodies[name],
        findings: inFull[name] ?? [],
      }))
      .filter(({ body, findings }) => body || findings.length > 0);
  };
}
