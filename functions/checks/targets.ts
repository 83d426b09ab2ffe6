import { languageOf } from '#functions/sources/languages.ts';
import { countOf } from '#shared/domain/format.ts';
import { isSideCode } from '#shared/domain/scope.ts';
import type { CheckInput } from './check.ts';

/** The files in these languages to report on. Side code counts when it is put in scope, or is all there is. */
export function targetsIn(
  languages: string[],
  { files, alsoAnalyse, log }: Pick<CheckInput, 'files' | 'alsoAnalyse' | 'log'>,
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
