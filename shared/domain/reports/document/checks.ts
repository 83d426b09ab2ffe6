import { groupBy } from '#shared/domain/common/figures.ts';
import { splitFile } from '#shared/domain/sources/location.ts';
import { type ReportedCheck, standingText } from '#shared/domain/tasks/coverage.ts';
import { column, introduced, plain, table, titled } from './blocks.ts';
import type { Draft, Run } from './model.ts';

/** Files that the same checks missed for the same cause share a row. */
function gapRows(checks: readonly ReportedCheck[]): Run[][][] {
  const gaps = checks
    .filter(({ state }) => state === 'incomplete' || state === 'unchecked')
    .flatMap(({ name, state, notAnalysed }) =>
      notAnalysed.map(({ file, inPart, cause }) => ({
        file,
        name: state === 'unchecked' ? 'All' : name,
        why: `${inPart ? 'Analysed only in part' : 'Not analysed'}. ${cause}`,
      })),
    );
  const files = [...groupBy(gaps, ({ file }) => file)].flatMap(([file, own]) =>
    [...groupBy(own, ({ why }) => why)].map(([why, alike]) => ({
      path: splitFile(file).path,
      cells: [alike.map(({ name }) => name).join(', '), why].join('\n'),
    })),
  );
  return [...groupBy(files, ({ cells }) => cells)].map(([cells, alike]) => [
    [{ text: alike.map(({ path }) => path).join('\n'), code: true }],
    ...cells.split('\n').map((text) => plain(text)),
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
        checks
          .filter(({ state }) => state !== 'unchecked')
          .map((check) => [plain(check.name), plain(standingText(check))]),
      ),
    ),
  ),
  ...titled(
    'Files Not Analysed',
    table([column('File', 30), column('Checks', 38), column('Reason', 32)], gapRows(checks)),
  ),
];
