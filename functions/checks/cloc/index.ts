import type { Check } from '#functions/checks/check.ts';
import { countLines } from '#functions/engines/sources/line-count.ts';
import { countOf } from '#shared/domain/common/format.ts';
import type { CheckWarning, LineCount } from '#shared/domain/tasks/check-result.ts';
import { countableFiles } from './files.ts';

/** Counts the code, comment and blank lines of every file in a language that Assay knows. */
export const cloc: Check = async ({ root, files, log }) => {
  const counts: LineCount[] = [];
  const warnings: CheckWarning[] = [];
  for await (const { file, language, text } of countableFiles(root, files, warnings))
    counts.push({ file, language, ...countLines(text, language) });
  const code = counts.reduce((sum, count) => sum + count.code, 0);
  log(`Counted ${countOf(code, 'code line')} in ${counts.length} of ${countOf(files.length, 'file')}`);
  return { findings: [], cloc: counts, ...(warnings.length > 0 && { warnings }) };
};
