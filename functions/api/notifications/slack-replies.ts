import { handle } from '#functions/middleware/endpoint.ts';
import { asking, chatPage, PAGE_SIZE } from '#functions/services/notifications/chat/read.ts';
import { slackApi } from '#shared/contracts/slack.ts';

export const handler = handle(
  slackApi.replies,
  ({ host, params: { channelId: channel, threadTs: ts }, query }) =>
    asking(host, async (slack) =>
      chatPage(slack, await slack.conversations.replies({ channel, ts, limit: PAGE_SIZE, ...query })),
    ),
);
