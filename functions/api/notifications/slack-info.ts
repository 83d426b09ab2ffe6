import { handle } from '#functions/middleware/endpoint.ts';
import { asking } from '#functions/services/notifications/chat/read.ts';
import { slackApi } from '#shared/contracts/slack.ts';
import { readableText } from '#shared/domain/notifications/chat.ts';

export const handler = handle(slackApi.info, async ({ host, params: { channelId: id } }) => {
  const { channel = {} } = await asking(host, (slack) => slack.conversations.info({ channel: id }));
  const { name = '', topic, is_archived = false } = channel;
  return { id, name, topic: readableText(topic?.value ?? '', String), is_archived };
});
