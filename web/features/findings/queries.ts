import { findingApi } from '#shared/contracts/finding.ts';
import type { Finding } from '#shared/domain/findings/finding.ts';
import { queryClient } from '#web/api/client.ts';
import { useProject } from '#web/api/project.ts';
import { invalidate, keyOf, useApiList } from '#web/api/queries.ts';

/** Every finding of the open project. Views and filters are worked out in the browser, so they are instant. */
export const useFindings = () => useApiList(findingApi.list, { params: { pid: useProject().pid } });

/** Puts findings into their project's list, or takes them out if they are deleted. */
export function cacheFindings(pid: string, findings: readonly Finding[]) {
  const queryKey = keyOf(findingApi.list, { params: { pid } });
  queryClient.setQueryData<Finding[]>(queryKey, (list) => {
    if (!list) return list;
    const byFid = new Map([...list, ...findings].map((finding) => [finding.fid, finding]));
    // Oldest first, as the server lists them, so that a restored finding is back in its place.
    return [...byFid.values()]
      .filter(({ deleted }) => !deleted)
      .sort((a, b) => a.created - b.created || Number(a.fid) - Number(b.fid));
  });
  // A list that is on its way may have been read before this change.
  if (queryClient.isFetching({ queryKey })) void invalidate(findingApi.list);
}
