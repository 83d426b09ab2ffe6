import { handle } from '#functions/middleware/endpoint.ts';
import { checkInvitees, itemFor, request } from '#functions/services/notifications/chat/requests.ts';
import { slackApi } from '#shared/contracts/slack.ts';
import { conflict } from '#shared/domain/common/refusal.ts';
import { isQuote } from '#shared/domain/projects/engagement.ts';

export const handler = handle(slackApi.createChannel, async ({ host, user, body }) => {
  const { channelName: name, channelURL: topic, users: emails = [], ...about } = body;
  const engagement = await itemFor(host, user, 'edit', about);
  if (engagement.channelId) throw conflict(`This ${about.type} has a channel already`);
  if (isQuote(engagement) && engagement.converted)
    throw conflict("This quote is now a project. Set up that project's channel");
  await checkInvitees(host, engagement, 'users', emails);
  await request({ host, engagement }, { do: 'create', name, topic, emails });
});
