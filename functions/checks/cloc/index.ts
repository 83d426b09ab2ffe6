import { readFile, stat } from 'node:fs/promises';
import { join } from 'node:path';
import type { Check } from '#functions/checks/check.ts';
import { languageOf } from '#functions/sources/languages.ts';
import { countLines } from '#functions/sources/line-count.ts';
import { MAX_CODE_BYTES } from '#functions/sources/measure.ts';
import { decodeText, isBinary } from '#functions/sources/text.ts';
import type { CheckWarning, LineCount } from '#shared/domain/check-result.ts';
import { countOf } from '#shared/domain/format.ts';
import { formatBytes } from '#shared/domain/limits.ts';

/** Counts the code, comment and blank lines of every file in a language that Assay knows. */
export const cloc: Check = async ({ root, files, log }) => {
  const counts: LineCount[] = [];
  const warnings: CheckWarning[] = [];
  for (const file of files.toSorted()) {
    const language = languageOf(file);
    if (!language) continue;
    const path = join(root, file);
    if ((await stat(path)).size > MAX_CODE_BYTES) {
      warnings.push({ file, reason: `Not counted: it is larger than ${formatBytes(MAX_CODE_BYTES)}` });
      continue;
    }
    const bytes = await readFile(path);
    if (isBinary(bytes))
      warnings.push({ file, reason: `Not counted: it is binary, though named as ${language}` });
    else counts.push({ file, language, ...countLines(decodeText(bytes), language) });
  }
  const code = counts.reduce((sum, count) => sum + count.code, 0);
  log(`Counted ${countOf(code, 'code line')} in ${counts.length} of ${countOf(files.length, 'file')}`);
  return { findings: [], cloc: counts, ...(warnings.length > 0 && { warnings }) };
};
