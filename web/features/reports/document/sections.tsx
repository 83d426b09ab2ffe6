import { Span } from '@chakra-ui/react';
import type { ReactNode } from 'react';
import type { Finding } from '#shared/domain/finding.ts';
import { formatSchedule } from '#shared/domain/format.ts';
import { type Project, projectLabels } from '#shared/domain/project.ts';
import { optionLabel } from '#shared/domain/project-options.ts';
import type { ReportFields, VersionContent } from '#shared/domain/report.ts';
import { withNames } from '#shared/domain/report-settings.ts';
import { commitsReviewed } from '#shared/domain/round.ts';
import { selectedSources, sourceLabel } from '#shared/domain/source.ts';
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

/**
 * A report's sections in the order of its PDF, without the empty ones. Long lists are built once, so that the
 * function returned is quick enough to call for each key typed into the report's texts.
 */
export function sectionsOf(content: VersionContent): (report: ReportFields) => ReportSection[] {
  const { firm, settings, project, findings, checksums } = content;
  const isIncident = project.type === 'incident';
  const standard = (text: string) => withNames(text, { firm: firm.name, project: project.name });

  const causes = findings.filter(({ fid }) => isIncident && fid === project.incidentFid);
  const others = findings.filter((finding) => !causes.includes(finding));
  const section = (title: string, body: ReactNode, inFull: Finding[] = []) => ({
    place: placeOfSection(title),
    body,
    findings: inFull,
  });
  const listed = (title: string, group: Finding[]) => section(title, findingsTable(group), group);

  const results =
    others.length > 0 ? (
      <FindingCharts findings={findings} />
    ) : (
      !isIncident && <Notice tone="info">{standard(settings.noFindings)}</Notice>
    );
  const incident = [
    section(
      'Timeline',
      table(
        ['Time (UTC)', 'Event'],
        project.timeline?.map(({ time, event }) => [formatUtc(time), event]),
      ),
    ),
    section('Root Cause', false, causes),
    section(
      'Flow of Funds',
      table(
        ['From', 'To', 'Amount', 'Note'],
        project.flows?.map(({ from, to, amount, asset, note }) => [
          mono(from),
          mono(to),
          amountOf(amount, asset),
          note,
        ]),
      ),
    ),
    section(
      'On-Chain Evidence',
      stacked(
        table(
          ['Chain', 'Transaction', 'Note'],
          project.transactions?.map(({ chain, hash, note }) => [optionLabel(chain), mono(hash), note]),
        ),
        table(
          ['Chain', 'Address', 'Note'],
          project.addresses?.map(({ chain, address, note }) => [optionLabel(chain), mono(address), note]),
        ),
      ),
    ),
  ];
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
  const scope = section(
    'Scope',
    stacked(
      prose(project.scope),
      links('Target', project.targets),
      table(
        ['File', 'SHA-256', 'Lines'],
        checksums.map(({ path, checksum, loc }) => [mono(path), mono(checksum), loc]),
      ),
    ),
  );
  const found = [
    listed(
      causes.length > 0 ? 'Other Findings' : 'Findings',
      others.filter(({ severity }) => severity !== 'optimization'),
    ),
    listed(
      'Optimizations',
      others.filter(({ severity }) => severity === 'optimization'),
    ),
  ];
  const tested = section('Appendix: Tested Properties', testedProperties(content.autotestRequests));
  const proofs = section('Appendix: Formal Verification', proofsAppendix(content.proofs));

  return (report) =>
    [
      section(
        'Executive Summary',
        stacked(
          prose(
            report.summary.trim() ? report.summary : standard(settings[`${project.type}Opening`]),
            'summary',
          ),
          results,
        ),
      ),
      section(
        'Overview',
        stacked(
          prose(report.description.trim() ? report.description : project.description, 'description'),
          projectFacts(content),
          titled('Components', prose(report.components, 'components')),
        ),
      ),
      ...incident,
      section(
        'Codebase',
        stacked(
          sources,
          titled('Commits Reviewed', reviewed),
          titled('Repositories', prose(report.codebase, 'codebase')),
          titled('Commits', prose(report.commit, 'commit')),
          links('Deployment', project.deployments),
        ),
      ),
      scope,
      section('Methods', prose(project.methodology.join(', '))),
      section('Review Notes', prose(report.review, 'review')),
      ...found,
      section('Recommendations', isIncident && prose(project.recommendation)),
      proofs,
      tested,
      section('Appendix', prose(report.appendix, 'appendix')),
      section(`About ${firm.name}`, prose(standard(settings.about))),
      section('Disclaimer', prose(standard(settings.disclaimer))),
    ].filter(({ body, findings }) => body || findings.length > 0);
}
