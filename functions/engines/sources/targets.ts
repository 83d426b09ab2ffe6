import { countOf } from '#shared/domain/common/format.ts';
import { isSideCode } from '#shared/domain/sources/scope.ts';
import { languageOf } from './languages.ts';

/** The files in these languages to report on. Side code counts when it is put in scope, or is all there is. */
export function targetsIn(
  languages: string[],
  { files, alsoAnalyse, log }: { files: string[]; alsoAnalyse?: string[]; log(line: string): void },
): string[] {
  const all = files.filter((file) => languages.includes(languageOf(file) ?? '')).sort();
  const added = new Set(alsoAnalyse);
  const own = all.filter((file) => added.has(file) || !isSideCode(file));
  if (own.length === 0) return all;
  const left = all.filter((file) => !added.has(file) && isSideCode(file));
  if (left.length > 0) {
    const named = `${left.slice(0, 5).join(', ')}${left.length > 5 ? ' and more' : ''}`;
    log(`Leaving out ${countOf(left.length, 'file')} of tests, mocks, scripts and libraries: ${named}`);
  }
  return own;
}
