import { handle } from '#functions/middleware/endpoint.ts';
import { request, signed } from '#functions/services/notifications/chat/requests.ts';
import { slackApi } from '#shared/contracts/slack.ts';

export const handler = handle(slackApi.post, (call) =>
  request(call, { do: 'post', text: signed(call.user, call.body) }),
);
