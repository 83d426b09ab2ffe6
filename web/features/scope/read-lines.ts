import { useMemo } from 'react';
import { fileId } from '#shared/domain/location.ts';
import { type LineRange, linesIn, mergeRanges } from '#shared/domain/reading.ts';
import type { ScopeFile } from '#shared/domain/scope.ts';
import { rootOf, type Source } from '#shared/domain/source.ts';
import { useReadMarks } from '#web/api/reading.ts';
import { useFiles } from '#web/api/source.ts';

/** Gives how many lines some of a source's files have, and the part of them that anyone has read. */
export function useReadLines(source: Source) {
  const root = rootOf(source);
  const all = useFiles(source).data;
  const marks = useReadMarks().data;
  return useMemo(() => {
    const lengths = new Map(all?.map(({ path, lines }) => [fileId(root, path), lines]));
    const read = new Map<string, LineRange[]>();
    for (const { id, ranges } of marks ?? []) read.set(id, mergeRanges([...(read.get(id) ?? []), ...ranges]));
    return (files: ScopeFile[]) => ({
      done: linesIn(files.flatMap(({ id }) => read.get(id) ?? [])),
      whole: files.reduce((sum, { id }) => sum + (lengths.get(id) ?? 0), 0),
    });
  }, [root, all, marks]);
}
