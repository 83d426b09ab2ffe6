import { toCsv } from '#shared/domain/common/csv.ts';
import type { Finding } from '#shared/domain/findings/finding.ts';
import { identityOf } from '#shared/domain/findings/same-finding.ts';
import type { ExportFormat } from '#shared/domain/imports/import.ts';
import type { Project } from '#shared/domain/projects/project.ts';
import { splitFile } from '#shared/domain/sources/location.ts';
import { markdownOf } from './markdown.ts';
import { sarifLog } from './sarif.ts';
import { tableOf } from './table.ts';

type Named = Pick<Project, 'pid' | 'name'>;

const json = (value: unknown) => `${JSON.stringify(value, null, 2)}\n`;

/** Viewers of SARIF want paths from the repository's root. What SARIF has no place for goes in properties. */
function forSarif(finding: Finding) {
  const { locations, pid, fid, review, creator, rev, ...rest } = finding;
  return {
    ...finding,
    locations: locations.map((at) => ({ ...at, file: splitFile(at.file).path })),
    rule: finding.rule ?? finding.id ?? fid,
    swc: finding.swc ?? [],
    fingerprint: identityOf(finding),
    properties: { ...rest, rule: finding.rule ?? null, swc: finding.swc },
  };
}

const writers: Record<ExportFormat, (project: Named, findings: Finding[]) => string> = {
  json: ({ pid, name }, findings) => json({ project: { pid, name }, findings }),
  csv: (_, findings) => toCsv(tableOf(findings)),
  md: ({ name }, findings) => markdownOf(name, findings),
  sarif: (_, findings) => json(sarifLog([{ tool: 'Assay', findings: findings.map(forSarif) }])),
};

/** A project's findings as a file. Each can be imported again. */
export const exportFindings = (format: ExportFormat, project: Named, findings: Finding[]) =>
  writers[format](project, findings);
