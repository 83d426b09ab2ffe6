import { keepPreviousData, useQueries, useQuery } from '@tanstack/react-query';
import type { ListQuery } from '#shared/contracts/paging.ts';
import { projectApi } from '#shared/contracts/project.ts';
import type { Condition } from '#shared/domain/common/filter.ts';
import { byWords } from '#shared/domain/projects/project-search.ts';
import { api } from './client.ts';
import { keyOf } from './queries.ts';

const HITS = 20;

/** The newest few projects that meet `among` and have the words of `text`. Reading stops at the first page with any. */
export function useProjectSearch(text: string, among: Condition) {
  const query: ListQuery = {
    filters: ['and', among, ...byWords(text)],
    fields: ['pid', 'name'],
    limit: HITS,
  };
  return useQuery({
    queryKey: keyOf(projectApi.list, { search: query }),
    async queryFn({ signal }) {
      let page = await api.page(projectApi.list, { query, signal });
      while (page.items.length === 0 && page.cursor)
        page = await api.page(projectApi.list, { query: { ...query, cursor: page.cursor }, signal });
      return page.items;
    },
    placeholderData: keepPreviousData,
  });
}

/** Names by pid, where a project that the user can't open keeps its pid. */
export function useNamesOfProjects(pids: string[]): ReadonlyMap<string, string> {
  const results = useQueries({
    queries: pids.map((pid) => {
      const input = { params: { pid }, query: { fields: ['name'] } };
      return { queryKey: keyOf(projectApi.get, input), queryFn: () => api.call(projectApi.get, input) };
    }),
  });
  return new Map(pids.map((pid, index) => [pid, results[index]?.data?.name ?? pid]));
}
