import { keysOf } from '#shared/domain/common/fields.ts';
import { categoryLabels } from '#shared/domain/findings/category.ts';
import type { VersionContent } from '#shared/domain/reports/report.ts';
import { withNames } from '#shared/domain/reports/report-settings.ts';
import { column, plain, prose, table, titled } from './blocks.ts';
import type { Draft, Run } from './model.ts';
import { badge, severityRating, severityScale, statusOrder, statusRating } from './ratings.ts';
import { categoryDefinitions } from './wording.ts';

const glossary = (term: string, entries: [Run[], string][]) =>
  table(
    [column(term, 26), column('Meaning', 74)],
    entries.map(([name, meaning]) => [name, plain(meaning)]),
  );

/** The authors' own appendix, then the meaning of the terms that the findings use. */
export function appendix({ firm, settings, project, report, findings }: VersionContent): Draft[] {
  const names = { firm: firm.name, project: project.name };
  const written = prose(report.appendix, { field: 'appendix' });
  if (findings.length === 0) return written;

  const scale = severityScale(project.type, findings).filter((severity) => severity !== null);
  const categories = keysOf(categoryLabels).filter((name) =>
    findings.some(({ category }) => category.includes(name)),
  );
  return [
    ...written,
    ...titled(
      'Severities',
      glossary(
        'Severity',
        scale.map((name) => [
          badge(severityRating(name)),
          withNames(settings.severityDefinitions[name], names),
        ]),
      ),
    ),
    ...titled(
      'Statuses',
      glossary(
        'Status',
        statusOrder.map((name) => [
          badge(statusRating(name)),
          withNames(settings.statusDefinitions[name], names),
        ]),
      ),
    ),
    ...titled(
      'Categories',
      glossary(
        'Category',
        categories.map((name) => [plain(categoryLabels[name]), categoryDefinitions[name]]),
      ),
    ),
  ];
}
