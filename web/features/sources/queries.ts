import { findingApi } from '#shared/contracts/finding.ts';
import { scopeApi, sourceApi } from '#shared/contracts/source.ts';
import type { ScopeFile } from '#shared/domain/scope.ts';
import { api, queryClient } from '#web/api/client.ts';
import { useAction } from '#web/api/mutations.ts';
import { cacheProject, useProject } from '#web/api/project.ts';
import { invalidate, keyOf, useApiList } from '#web/api/queries.ts';

export const useFiles = (sid: string) =>
  useApiList(
    sourceApi.get,
    { params: { source: sid }, query: { request: 'list', limit: 10_000 } },
    { staleTime: Number.POSITIVE_INFINITY },
  );

/** Keeps each request well inside the limits on its size and time, however large the folder. */
const FILES_PER_CALL = 500;

/** Puts files in or out of scope, by their ids. The marks change at once, and go back if the save fails. */
export function useSetScope() {
  const params = { pid: useProject().pid };

  async function setScope({ ids, selected }: { ids: string[]; selected: boolean }) {
    const changed = new Set(ids);
    const queryKey = keyOf(scopeApi.list, { params });
    await queryClient.cancelQueries({ queryKey });
    queryClient.setQueriesData<ScopeFile[]>({ queryKey }, (files) =>
      files?.map((file) => (changed.has(file.id) ? { ...file, selected } : file)),
    );
    try {
      for (let from = 0; from < ids.length; from += FILES_PER_CALL) {
        const files = Object.fromEntries(
          ids.slice(from, from + FILES_PER_CALL).map((id) => [id, { selected }]),
        );
        cacheProject(await api.call(scopeApi.update, { params, body: { files } }));
      }
    } catch (error) {
      void invalidate(scopeApi.list);
      throw error;
    }
  }

  return useAction(setScope, { failure: 'Scope Update Failed', invalidates: [findingApi.list] }).mutate;
}
