import { handle } from '#functions/middleware/endpoint.ts';
import { request } from '#functions/services/notifications/chat/requests.ts';
import { slackApi } from '#shared/contracts/slack.ts';

export const handler = handle(slackApi.setTopic, (call) =>
  request(call, { do: 'topic', topic: call.body.topic }),
);
