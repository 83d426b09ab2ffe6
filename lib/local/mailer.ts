import type { Host } from '#functions/integrations/host.ts';
import { type Mailer, withSafeHeaders } from '#functions/integrations/mailer.ts';
import { write } from '#functions/store/commit.ts';
import { timeOrderedId } from '#functions/store/ids.ts';
import { mailbox } from '#functions/store/mailbox.ts';

/** Keeps mail for the mailbox page. Nothing leaves the machine. */
export const mailboxMailer = (host: () => Host): Mailer => ({
  async send(mail) {
    const created = Date.now();
    await write(host(), [mailbox.put({ ...withSafeHeaders(mail), id: timeOrderedId(created), created })]);
  },
});
