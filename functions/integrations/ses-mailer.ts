import { SESClient, type SESClientConfig, SESServiceException, SendEmailCommand } from '@aws-sdk/client-ses';
import { invalid, RateLimited } from '#shared/domain/common/refusal.ts';
import { type Mailer, withSafeHeaders } from './mailer.ts';

/** Faults of the message or its addresses. Others, such as a paused account, pass without a change to it. */
const FINAL = ['MessageRejected', 'InvalidParameterValue'];

function translated(error: unknown): unknown {
  if (!(error instanceof SESServiceException)) return error;
  const cause = `SES answered ${error.name}: ${error.message}`;
  if (FINAL.includes(error.name)) return invalid(cause);
  // The daily quota is "Throttling" too, but is left to the back-off.
  return /sending rate/i.test(error.message) ? new RateLimited(cause, 1) : new Error(cause);
}

const utf8 = (Data: string) => ({ Data, Charset: 'UTF-8' });

export function sesMailer(config: SESClientConfig, from: string): Mailer {
  const ses = new SESClient(config);
  return {
    async send(mail) {
      const { to, subject, html, text } = withSafeHeaders(mail);
      const command = new SendEmailCommand({
        Source: from,
        Destination: { ToAddresses: [to] },
        Message: { Subject: utf8(subject), Body: { Html: utf8(html), Text: utf8(text) } },
      });
      await ses.send(command).catch((error: unknown) => Promise.reject(translated(error)));
    },
  };
}
