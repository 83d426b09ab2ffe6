import { render } from '#functions/engines/reports/render.ts';
import { Finding, findingDefaults } from '#shared/domain/findings/finding.ts';
import { Project, projectDefaults } from '#shared/domain/projects/project.ts';
import { Report, reportDefaults } from '#shared/domain/reports/report.ts';
import { reportSettingsDefaults } from '#shared/domain/reports/report-defaults.ts';

const created = Date.UTC(2026, 2, 9, 23, 30);
const stamps = { pid: 'p1', creator: 'ada@example.com', created, updated: created, rev: 1 };

export const ROOT = '$/github/acme/vault/0212f9dc3b6a418803dbfacda0e340e059b8aae2';

export const at = (path, start, end = start) => ({ file: `${ROOT}/${path}`, start, end });

/** A report version with these fields over plain defaults. Findings get the ids VAU-01, VAU-02 and so on. */
export function versionOf({ project = {}, report = {}, findings = [], ...rest } = {}) {
  return {
    version: 3,
    created,
    firm: { name: 'Northgate Security' },
    people: { 'ada@example.com': 'Ada Okafor' },
    settings: reportSettingsDefaults,
    evidence: [],
    checksums: [],
    project: Project.parse({
      ...projectDefaults,
      ...stamps,
      kind: 'project',
      bu: [],
      loc: 0,
      name: 'Vault',
      ...project,
    }),
    report: Report.parse({ ...reportDefaults, ...stamps, type: 'final', ...report }),
    findings: findings.map((fields, index) =>
      Finding.parse({
        ...findingDefaults,
        ...stamps,
        fid: `${index + 1}`,
        id: `VAU-${String(index + 1).padStart(2, '0')}`,
        title: 'Withdrawals can be repeated',
        severity: 'medium',
        inScope: true,
        review: {},
        origin: { type: 'manual' },
        ...fields,
      }),
    ),
    ...rest,
  };
}

/** One file of the version with these fields. `files` is by name; the rest goes to the writers as it is. */
export async function fileOf(format, fields, { files = {}, ...rest } = {}) {
  const outcome = await render(format, {
    version: versionOf(fields),
    files: new Map(Object.entries(files)),
    ...rest,
  });
  if (outcome.error) throw new Error(outcome.error);
  return outcome.file;
}
