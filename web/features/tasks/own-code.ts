import type { CopyCount } from '#shared/domain/similarity/similarity.ts';
import { splitFile } from '#shared/domain/sources/location.ts';
import { startsInScope } from '#shared/domain/sources/scope.ts';

/** The files that an audit is about, whose few lines would be lost among those of data, tests and documents. */
export function ownCodeIn(counts: CopyCount[]): CopyCount[] {
  const named = ({ file, language }: CopyCount) => ({ path: splitFile(file).path, language });
  const isOwn = startsInScope(counts.map(named));
  return counts.filter((count) => isOwn(named(count)));
}
