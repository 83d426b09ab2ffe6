import { useMemo } from 'react';
import { readingApi } from '#shared/contracts/workbench.ts';
import type { LineRange, ReadMark } from '#shared/domain/sources/reading.ts';
import { api, queryClient } from '#web/api/client.ts';
import { useAction } from '#web/api/mutations.ts';
import { useMe } from '#web/api/people.ts';
import { useEngagement } from '#web/api/project.ts';
import { keyOf } from '#web/api/queries.ts';
import { useReadMarks } from '#web/api/reading.ts';

/** The user's own marks, by file id. */
export function useMyReading(): ReadonlyMap<string, ReadMark> {
  const { email } = useMe();
  const { data } = useReadMarks();
  return useMemo(
    () => new Map(data?.filter((mark) => mark.email === email).map((mark) => [mark.id, mark])),
    [data, email],
  );
}

/** Marks some lines of a file, or without `lines` all of it. */
export function useMarkRead(id: string) {
  const params = { pid: useEngagement().pid };
  return useAction(
    (change: { read: boolean; lines?: LineRange }) =>
      api.call(readingApi.update, { params, body: { files: [id], ...change } }),
    {
      failure: 'Marking Failed',
      invalidates: [readingApi.list, readingApi.coverage],
      onSuccess([saved]) {
        if (!saved) return;
        queryClient.setQueriesData<ReadMark[]>({ queryKey: keyOf(readingApi.list, { params }) }, (marks) =>
          marks
            ?.filter((mark) => mark.id !== saved.id || mark.email !== saved.email)
            .concat(saved.ranges.length > 0 ? saved : []),
        );
      },
    },
  );
}
