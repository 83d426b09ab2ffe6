import { useInfiniteQuery, useQueries } from '@tanstack/react-query';
import { useMemo } from 'react';
import { codeApi, type SearchHit } from '#shared/contracts/workbench.ts';
import type { Source } from '#shared/domain/sources/source.ts';
import { api } from '#web/api/client.ts';
import { keyOf } from '#web/api/queries.ts';
import { FOREVER, snapshotQuery } from '#web/api/source.ts';

const HITS_PER_PAGE = 500;

/** A matching line, or with `count`, the heading of a file, whose first hit it holds. */
interface SearchRow {
  hit: SearchHit;
  count?: number;
}

function rowsOf(hits: SearchHit[]): SearchRow[] {
  const rows: SearchRow[] = [];
  let heading: Required<SearchRow> | undefined;
  for (const hit of hits) {
    if (heading?.hit.file !== hit.file) {
      heading = { hit, count: 0 };
      rows.push(heading);
    }
    heading.count++;
    rows.push({ hit });
  }
  return rows;
}

/** The lines that hold `substr`, grouped by file, in those of `among` that have been fetched. */
export function useSearch(among: Source[], substr: string, isCaseSensitive: boolean) {
  const snapshots = useQueries({ queries: substr ? among.map(snapshotQuery) : [] });
  const sources = among.filter((_, at) => snapshots[at]?.data?.status === 'fetched');
  const body = { sources, substr, isCaseSensitive };
  const query = useInfiniteQuery({
    ...FOREVER,
    queryKey: keyOf(codeApi.search, { body }),
    queryFn: ({ pageParam, signal }) =>
      api.page(codeApi.search, {
        body,
        query: { limit: HITS_PER_PAGE, cursor: pageParam || undefined },
        signal,
      }),
    initialPageParam: '',
    getNextPageParam: ({ cursor }) => cursor,
    enabled: substr !== '' && !snapshots.some(({ isPending }) => isPending),
  });
  const rows = useMemo(() => rowsOf(query.data?.pages.flatMap(({ items }) => items) ?? []), [query.data]);
  return { query, rows, skipped: among.length - sources.length };
}
