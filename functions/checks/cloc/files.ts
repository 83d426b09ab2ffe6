import { readFile, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { languageOf } from '#functions/engines/sources/languages.ts';
import { MAX_CODE_BYTES } from '#functions/engines/sources/measure.ts';
import { decodeText } from '#functions/engines/sources/text.ts';
import { formatBytes } from '#shared/domain/common/limits.ts';
import type { CheckWarning } from '#shared/domain/tasks/check-result.ts';

/** The text of every file in a language that Assay knows. Those that can't be read join `warnings`. */
export async function* countableFiles(root: string, files: string[], warnings: CheckWarning[]) {
  for (const file of files.toSorted()) {
    const language = languageOf(file);
    if (!language) continue;
    const path = join(root, file);
    if ((await stat(path)).size > MAX_CODE_BYTES) {
      warnings.push({
        file,
        gap: 'whole',
        reason: `Not counted: it is larger than ${formatBytes(MAX_CODE_BYTES)}`,
      });
      continue;
    }
    yield { file, language, text: decodeText(await readFile(path)) };
  }
}
