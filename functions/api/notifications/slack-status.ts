import { handle } from '#functions/middleware/endpoint.ts';
import { pageOf } from '#functions/services/common/paging.ts';
import { laneOf } from '#functions/services/notifications/chat/channels.ts';
import { isConnected, itemFor } from '#functions/services/notifications/chat/requests.ts';
import { deliveriesIn } from '#functions/store/deliveries.ts';
import { slackApi } from '#shared/contracts/slack.ts';
import { isQuote } from '#shared/domain/projects/engagement.ts';

export const handler = handle(slackApi.status, async ({ host, user, query: { type = 'project', id } }) => {
  const connected = await isConnected(host);
  const item = id ? await itemFor(host, user, 'view', { type, id }) : undefined;
  // A converted quote's channel is its project's, which fewer people can see.
  if (!item || (isQuote(item) && item.converted)) return { connected, owed: [] };
  const { items: owed } = await pageOf(deliveriesIn(host, laneOf(item)), {});
  return { connected, channelId: item.channelId, owed };
});
