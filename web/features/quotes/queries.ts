import { keepPreviousData } from '@tanstack/react-query';
import { useEffect } from 'react';
import { quoteApi } from '#shared/contracts/quote.ts';
import type { Condition } from '#shared/domain/common/filter.ts';
import { closedQuoteStatuses } from '#shared/domain/quotes/quote-status.ts';
import { invalidate, useApi, useApiList } from '#web/api/queries.ts';
import { useQuote } from '#web/api/quote.ts';

const POLL_MS = 1_500;

/** Follows the open quote's every revision, and any count that is under way. */
export function useEstimate() {
  const { qid, rev } = useQuote();
  useEffect(() => void (rev && invalidate(quoteApi.estimate)), [rev]);
  return useApi(
    quoteApi.estimate,
    { params: { qid } },
    { staleTime: 0, refetchInterval: ({ state }) => Boolean(state.data?.lines.counting) && POLL_MS },
  );
}

const live = { placeholderData: keepPreviousData, staleTime: 0 };

// biome-ignore format: a word list
const fields = [
  'qid', 'name', 'client', 'status', 'requestor', 'assignees', 'deadline', 'estimation', 'price', 'currency', 'loc',
  'warned', 'updated', 'rev',
];

/** Every page of the list, since a total, a sort or an export of only some would mislead. */
export const useQuotes = (filters: Condition | undefined, open: boolean) =>
  useApiList(quoteApi.list, { query: { filters, open, fields, limit: 1000 } }, live);

/** The board shows this many closed quotes. The table has them all. */
export const CLOSED_SHOWN = 8;

export function useLastClosed(filters: Condition | undefined, converted: boolean) {
  const statuses = closedQuoteStatuses.filter((status) => (status === 'converted') === converted);
  const closed: Condition = ['in', 'status', statuses];
  const query = {
    filters: filters ? (['and', filters, closed] satisfies Condition) : closed,
    fields,
    limit: CLOSED_SHOWN,
  };
  return useApi(quoteApi.list, { query }, live).data ?? [];
}
