import { createTransport } from 'nodemailer';
import { z } from 'zod';
import { type Mailer, withSafeHeaders } from '#functions/integrations/mailer.ts';
import { MAIL_FROM_VARIABLE } from '#shared/contracts/environment.ts';
import { invalid, messageOf } from '#shared/domain/common/refusal.ts';

const Reply = z.object({ responseCode: z.int(), command: z.string() });

/** A server's lasting "no" to this recipient or message. A wrong password or sender can be mended, so those are retried. */
function isFinal(error: unknown): boolean {
  const { data } = Reply.safeParse(error);
  return data !== undefined && data.responseCode >= 500 && ['RCPT TO', 'DATA'].includes(data.command);
}

/** Sends through the server in `ASSAY_SMTP_URL`, if there is one. */
export function smtpMailerIn({
  ASSAY_SMTP_URL: url,
  [MAIL_FROM_VARIABLE]: from,
}: NodeJS.ProcessEnv): Mailer | undefined {
  if (!url) return undefined;
  if (!/^smtps?:\/\/./.test(url) || !URL.canParse(url))
    throw new Error('ASSAY_SMTP_URL must be an address such as smtp://user:password@mail.example.com:587');
  if (!from) throw new Error(`Set ${MAIL_FROM_VARIABLE} to the address that Assay's mail comes from`);
  const isOnThisMachine = ['127.0.0.1', 'localhost', '[::1]'].includes(new URL(url).hostname);
  const transport = createTransport({
    url,
    // Mail holds findings and clients' links, so it never crosses a network in the clear.
    requireTLS: !isOnThisMachine,
    ignoreTLS: isOnThisMachine,
    connectionTimeout: 15_000,
    greetingTimeout: 15_000,
    socketTimeout: 45_000,
  });
  return {
    async send(mail) {
      const { to, subject, html, text } = withSafeHeaders(mail);
      await transport.sendMail({ from, to, subject, html, text }).catch((error: unknown) => {
        const cause = `The mail server did not take it: ${messageOf(error)}`;
        throw isFinal(error) ? invalid(cause) : new Error(cause);
      });
    },
  };
}
