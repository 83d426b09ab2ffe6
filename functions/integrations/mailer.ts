import { email } from '#shared/domain/common/fields.ts';
import { invalid } from '#shared/domain/common/refusal.ts';
import type { Mail } from '#shared/domain/notifications/delivery.ts';

/** SES on AWS. On one machine, an SMTP server or else a mailbox page. Handlers send through `notify`. */
export interface Mailer {
  /** Throws a `Refusal` for a mail that will never be taken, and `RateLimited` for one that came too soon. */
  send(mail: Mail): Promise<void>;
}

/** The mail with headers that can't be more than headers: one real address, and a subject on one line. */
export function withSafeHeaders(mail: Mail): Mail {
  const { data: to } = email.safeParse(mail.to);
  if (!to) throw invalid(`Not an e-mail address: ${JSON.stringify(mail.to)}`);
  const subject = mail.subject
    .replace(/[\p{Cc}\p{Zl}\p{Zp}]+/gu, ' ')
    // Mail readers decode "=?charset?…?=" in a header.
    .replaceAll('=?', '= ?');
  return { ...mail, to, subject: subject.trim() };
}
