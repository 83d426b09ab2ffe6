import { groupBy } from '#shared/domain/common/figures.ts';
import { splitFile } from '#shared/domain/sources/location.ts';
import { type ReportedCheck, standingText } from '#shared/domain/tasks/coverage.ts';
import { column, introduced, plain, table, titled } from './blocks.ts';
import type { Draft, Run } from './model.ts';

/** Files that the same checks missed share a row. */
function gapRows(checks: readonly ReportedCheck[]): Run[][][] {
  const gaps = checks
    .filter(({ state }) => state === 'incomplete')
    .flatMap(({ name, notAnalysed }) => notAnalysed.map((gap) => ({ ...gap, name })));
  const files = [...groupBy(gaps, ({ file }) => file)].map(([file, own]) => ({
    path: splitFile(file).path,
    missedBy: [false, true].map((inPart) =>
      own.flatMap((gap) => (Boolean(gap.inPart) === inPart ? gap.name : [])).join(', '),
    ),
  }));
  return [...groupBy(files, ({ missedBy }) => missedBy.join('\n'))].map(([names, alike]) => [
    [{ text: alike.map(({ path }) => path).join('\n'), code: true }],
    ...names.split('\n').map((text) => plain(text)),
  ]);
}

/** How far each automatic check got, and the files that any left unread. */
export const checkBlocks = (checks: readonly ReportedCheck[] = []): Draft[] => [
  ...titled(
    'Automated Checks',
    introduced(
      '“Done” means that a check read every file in scope that is in a language it knows. It does not mean that the check found nothing.',
      table(
        [column('Check', 45), column('Result', 55)],
        checks.map((check) => [plain(check.name), plain(standingText(check))]),
      ),
    ),
  ),
  ...titled(
    'Files Not Analysed',
    table(
      [column('File', 30), column('Not Analysed By', 35), column('Analysed Only in Part By', 35)],
      gapRows(checks),
    ),
  ),
];
