import type { Check } from '#functions/checks/check.ts';
import { countableFiles } from '#functions/checks/cloc/files.ts';
import { uncompared, withoutCopies } from '#functions/engines/similarity/copy-count.ts';
import { marksOf } from '#functions/engines/similarity/corpus.ts';
import { readCode } from '#functions/engines/similarity/functions.ts';
import { libraryCorpus } from '#functions/engines/similarity/libraries/tokens.ts';
import { languageOf } from '#functions/engines/sources/languages.ts';
import { countOf } from '#shared/domain/common/format.ts';
import type { CopyCount, FileMarks } from '#shared/domain/similarity/similarity.ts';
import type { CheckWarning } from '#shared/domain/tasks/check-result.ts';

/** Takes the known libraries off each file's lines, and leaves fingerprints for the server to find earlier projects by. */
export const cloc2: Check = async ({ root, files, log }) => {
  const hasSolidity = files.some((file) => languageOf(file) === 'Solidity');
  const libraries = hasSolidity ? await libraryCorpus(log) : undefined;
  const warnings: CheckWarning[] = [...(libraries?.warnings ?? [])];
  const counts: CopyCount[] = [];
  const lookups: FileMarks[] = [];

  for await (const { file, language, text } of countableFiles(root, files, warnings)) {
    const { tokens, functions } = readCode(text, language);
    const whole = uncompared(file, language, text, tokens);
    const count =
      libraries && language === 'Solidity' ? withoutCopies(whole, tokens, libraries.corpus) : whole;
    counts.push(count);
    if (count.new > 0) lookups.push({ file, marks: marksOf(tokens.codes, functions) });
  }
  const sum = (kind: 'code' | 'library') => counts.reduce((total, count) => total + count[kind], 0);
  log(
    `Known libraries hold ${sum('library').toLocaleString('en-US')} of ${countOf(sum('code'), 'code line')}`,
  );
  return { findings: [], cloc2: counts, lookups, warnings };
};
