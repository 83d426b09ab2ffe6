import { handle } from '#functions/middleware/endpoint.ts';
import { request, signed } from '#functions/services/notifications/chat/requests.ts';
import { slackApi } from '#shared/contracts/slack.ts';
import { invalid } from '#shared/domain/common/refusal.ts';

export const handler = handle(slackApi.reply, async (call) => {
  const { threadTs } = call.params;
  if (!/^\d+\.\d+$/.test(threadTs)) throw invalid("threadTs: Not a message's ts, such as 1700000000.000100");
  await request(call, { do: 'post', text: signed(call.user, call.body), threadTs, ...call.query });
});
