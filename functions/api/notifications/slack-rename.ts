import { handle } from '#functions/middleware/endpoint.ts';
import { request } from '#functions/services/notifications/chat/requests.ts';
import { slackApi } from '#shared/contracts/slack.ts';

export const handler = handle(slackApi.rename, (call) =>
  request(call, { do: 'rename', name: call.body.channelName }),
);
