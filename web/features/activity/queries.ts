import { useInfiniteQuery, useQuery } from '@tanstack/react-query';
import { activityApi } from '#shared/contracts/activity.ts';
import type { ListQuery } from '#shared/contracts/paging.ts';
import type { Activity } from '#shared/domain/activity.ts';
import type { Names } from '#shared/domain/change-values.ts';
import type { Owner } from '#shared/domain/engagement.ts';
import { api } from '#web/api/client.ts';
import { useNameOf } from '#web/api/people.ts';
import { useProjectNames, useQuoteNames } from '#web/api/project-names.ts';

/** A project's or a quote's log, a person's, the admins' own, or all of them as far as the viewer may see. */
export type Log = Owner | { email: string } | 'firm' | 'changelog';

function pageOf(log: Log, query: ListQuery, signal: AbortSignal) {
  if (log === 'changelog') return api.page(activityApi.changelog, { query, signal });
  if (log === 'firm') return api.page(activityApi.ofFirm, { query, signal });
  return 'pid' in log
    ? api.page(activityApi.ofProject, { params: log, query, signal })
    : api.page(activityApi.ofUser, { params: log, query, signal });
}

/** The changes of one type, or of all. Every save adds to a log, so none is ever fresh. */
export const useChanges = (log: Log, type: string) =>
  useInfiniteQuery({
    queryKey: ['activity', log, type],
    queryFn: ({ pageParam, signal }) =>
      pageOf(
        log,
        {
          cursor: pageParam || undefined,
          limit: 50,
          filters: type ? ['eq', 'type', type] : ['missing', 'duration'],
        },
        signal,
      ),
    initialPageParam: '',
    getNextPageParam: ({ cursor }) => cursor,
    select: ({ pages }) => pages.flatMap(({ items }) => items),
    staleTime: 0,
  });

/** The visits to pages in the last `days`. A log runs newest first, so reading stops at the first older one. */
export const useVisits = (log: Log, days: number) =>
  useQuery({
    queryKey: ['visits', log, days],
    async queryFn({ signal }) {
      const since = Date.now() - days * 86_400_000;
      const query: ListQuery = {
        limit: 2000,
        filters: ['exists', 'duration'],
        fields: ['pid', 'user', 'page', 'duration', 'created'],
      };
      const visits: Activity[] = [];
      do {
        const { items, cursor } = await pageOf(log, query, signal);
        visits.push(...items.filter(({ created }) => created >= since));
        query.cursor = items.every(({ created }) => created >= since) ? cursor : undefined;
      } while (query.cursor);
      return visits;
    },
    staleTime: 0,
  });

/** Naming projects reads the list of them all, so a log that names none says so. */
export function useNames({ ofProjects = true } = {}): Names {
  const [projects, quotes] = [useProjectNames(ofProjects), useQuoteNames(ofProjects)];
  return { person: useNameOf(), project: (pid) => projects.get(pid) ?? quotes.get(pid) ?? pid };
}
