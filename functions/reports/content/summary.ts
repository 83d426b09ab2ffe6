import type { Block, Run } from '#functions/reports/document.ts';
import { noFindings, openings } from '#functions/reports/texts.ts';
import type { Finding } from '#shared/domain/finding.ts';
import type { ProjectType } from '#shared/domain/project-options.ts';
import type { ReportVersion } from '#shared/domain/report.ts';
import { priorityOf, severities } from '#shared/domain/severity.ts';
import { column, paragraph, plain, table } from './blocks.ts';
import { lossOf } from './incident.ts';
import { markdown } from './markdown.ts';
import { badge, severityRating, severityScale, statusOrder, statusRating } from './ratings.ts';

function figures({ project, findings, checksums }: ReportVersion): Block[] {
  const loc = checksums.reduce((sum, file) => sum + file.loc, 0);
  const ifAny = (count = 0) => count || undefined;
  const ifFound = (test: (finding: Finding) => boolean) =>
    findings.length > 0 ? findings.filter(test).length : undefined;
  const top = severities[project.type === 'pentest' ? 'high' : 'major'];
  const results = {
    Findings: findings.length,
    [`Critical or ${top.label}`]: ifFound(({ severity }) => priorityOf(severity) <= top.priority),
    Resolved: ifFound(({ status }) => status === 'resolved'),
  };
  const values = {
    audit: { ...results, 'Files in Scope': ifAny(checksums.length), 'Lines of Code': ifAny(loc) },
    pentest: { ...results, Targets: ifAny(project.targets?.length) },
    incident: {
      Loss: lossOf(project),
      Transactions: ifAny(project.transactions?.length),
      Addresses: ifAny(project.addresses?.length),
      Findings: ifAny(findings.length),
    },
  }[project.type];
  const given = Object.entries(values).flatMap(([label, value]) =>
    value === undefined ? [] : { label, text: value.toLocaleString('en-US') },
  );
  return given.length > 1 || project.loss ? [{ kind: 'figures', figures: given }] : [];
}

function breakdown(type: ProjectType, findings: readonly Finding[]): Block[] {
  const bySeverity = severityScale(type, findings).map((severity) => ({
    ...severityRating(severity),
    members: findings.filter((finding) => finding.severity === severity),
  }));
  const byStatus = statusOrder
    .map((status) => ({
      ...statusRating(status),
      status,
      members: findings.filter((finding) => finding.status === status),
    }))
    .filter(({ members }) => members.length > 0);

  const slices = (groups: typeof bySeverity) =>
    groups.map(({ label, color, members }) => ({ label, color, count: members.length }));
  const tally = (count: number, bold = false): Run[] => [
    count > 0 ? { text: `${count}`, bold } : { text: '–', muted: true },
  ];
  const matrix = table(
    [
      column('Severity', 18),
      ...[...byStatus, { label: 'Total' }].map(({ label }) =>
        column(label, Math.min(label.length, 12) + 5, 'center'),
      ),
    ],
    bySeverity.map((row) => [
      badge(row),
      ...byStatus.map(({ status }) =>
        tally(row.members.filter((finding) => finding.status === status).length),
      ),
      tally(row.members.length, true),
    ]),
  );
  return [
    {
      kind: 'charts',
      charts: [
        { title: 'By Severity', slices: slices(bySeverity) },
        { title: 'By Status', slices: slices(byStatus) },
      ],
    },
    // With one status, the table would only repeat the first chart.
    ...(byStatus.length > 1 ? matrix : []),
  ];
}

function results({ project, findings }: ReportVersion): Block[] {
  // An incident's story is its timeline, and a chart of its one root cause says nothing.
  if (project.type === 'incident') return findings.length > 1 ? breakdown(project.type, findings) : [];
  if (findings.length > 0) return breakdown(project.type, findings);
  return [{ kind: 'callout', title: noFindings.title, runs: plain(noFindings.text) }];
}

export function summary(version: ReportVersion): Block[] {
  const { firm, project, report } = version;
  const written = markdown(report.summary);
  return [
    ...figures(version),
    ...(written.length > 0 ? written : paragraph(plain(openings[project.type](firm.name, project.name)))),
    ...results(version),
  ];
}
