import { sanitised } from '#functions/engines/mail/markup.ts';
import { handle } from '#functions/middleware/endpoint.ts';
import { notify } from '#functions/services/notifications/notify.ts';
import { getFirm } from '#functions/store/auth.ts';
import { write } from '#functions/store/commit.ts';
import { emailApi } from '#shared/contracts/delivery.ts';
import { invalid } from '#shared/domain/common/refusal.ts';
import { isCompanyAddress } from '#shared/domain/people/people.ts';

export const handler = handle(
  emailApi.send,
  async ({ host, user, body: { recipients, subject, message } }) => {
    const { domains } = await getFirm(host);
    const stranger = recipients.find((address) => !isCompanyAddress(address, domains));
    if (stranger) throw invalid(`recipients: ${stranger} is not a company address`);
    const { markup, text } = sanitised(message);
    await write(host, notify({ to: recipients, subject, text, html: markup.source, from: user.email }));
  },
);
