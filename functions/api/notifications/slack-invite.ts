import { handle } from '#functions/middleware/endpoint.ts';
import { checkInvitees, request } from '#functions/services/notifications/chat/requests.ts';
import { slackApi } from '#shared/contracts/slack.ts';

export const handler = handle(slackApi.inviteUser, async (call) => {
  await checkInvitees(call.host, call.engagement, 'emails', call.body.emails);
  await request(call, { do: 'invite', ...call.body });
});
