import { useInfiniteQuery } from '@tanstack/react-query';
import { useEffect, useRef } from 'react';
import { slackApi } from '#shared/contracts/slack.ts';
import { aboutOf } from '#shared/domain/notifications/delivery.ts';
import type { Engagement } from '#shared/domain/projects/engagement.ts';
import { api } from '#web/api/client.ts';
import { invalidate, keyOf, useApi } from '#web/api/queries.ts';

/** Slack allows about fifty reads a minute for the whole firm. */
const REFRESH_MS = 30_000;

/** The item's channel and what it is owed. That is Assay's own record, so it is cheap to watch closely. */
export function useChatStatus(item: Engagement) {
  const status = useApi(
    slackApi.status,
    { query: aboutOf(item) },
    {
      staleTime: 0,
      refetchInterval: ({ state }) => {
        const next = state.data?.owed.find(({ due }) => due !== null);
        if (!next) return REFRESH_MS;
        return next.cause ? 5_000 : 1_000;
      },
    },
  );

  const owed = status.data?.owed.length ?? 0;
  const owedBefore = useRef(owed);
  useEffect(() => {
    if (owed < owedBefore.current) void refreshChannel();
    owedBefore.current = owed;
  }, [owed]);
  return status;
}

export const refreshChannel = () => invalidate(slackApi.history, slackApi.replies, slackApi.info);

/** A channel's messages, or a thread's, oldest first. */
export const useMessages = (channelId: string, threadTs?: string) =>
  useInfiniteQuery({
    queryKey: keyOf(threadTs ? slackApi.replies : slackApi.history, { channelId, threadTs }),
    queryFn({ pageParam, signal }) {
      const query = { cursor: pageParam || undefined };
      return threadTs
        ? api.call(slackApi.replies, { params: { channelId, threadTs }, query, signal })
        : api.call(slackApi.history, { params: { channelId }, query, signal });
    },
    initialPageParam: '',
    getNextPageParam: ({ next }) => next,
    // Each page of a thread may start with its first message again.
    select: ({ pages }) =>
      [...new Map(pages.flatMap(({ messages }) => messages).map((each) => [each.ts, each])).values()].sort(
        (a, b) => a.ts.localeCompare(b.ts),
      ),
    refetchInterval: REFRESH_MS,
  });
