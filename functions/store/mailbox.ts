import type { Host } from '#functions/integrations/host.ts';
import type { Mail } from '#functions/integrations/mailer.ts';
import { OUTBOX } from '#shared/contracts/resources.ts';
import { entity } from './entity.ts';

/** The mail that the local host has "sent". */
export const mailbox = entity<Mail & { id: string; created: number }, 'id'>({
  table: OUTBOX,
  key: ({ id }) => ({ pk: 'mailbox', sk: id }),
});

export const newestMail = (host: Host) => mailbox.list(host, { pk: 'mailbox', descending: true });
