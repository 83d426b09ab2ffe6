import type { Host } from '#functions/integrations/host.ts';
import { OUTBOX } from '#shared/contracts/resources.ts';
import type { Mail } from '#shared/domain/notifications/delivery.ts';
import { chunksOf } from './chunks.ts';
import { MAX_WRITES, write } from './commit.ts';
import { allOf, entity } from './entity.ts';
import { overflowKey } from './rows.ts';

const keyOf = ({ id }: { id: string }) => ({ pk: 'mailbox', sk: id });

/** The mail that the local host has "sent". */
export const mailbox = entity<Mail & { id: string; created: number }, 'id'>({
  table: OUTBOX,
  key: keyOf,
  indexes: ({ id, about }) => ({ gsi1: about && { pk: `mail-about#${about.id}`, sk: id } }),
});

export const newestMail = (host: Host) => mailbox.list(host, { pk: 'mailbox', descending: true });

export async function deleteMailAbout(host: Host, id: string): Promise<void> {
  const listing = mailbox.list(host, { pk: `mail-about#${id}`, index: 'gsi1' });
  for (const mails of chunksOf(await allOf(listing), MAX_WRITES)) {
    await write(host, mails.map(mailbox.remove));
    const blobs = mails.map((mail) => overflowKey(OUTBOX, { key: keyOf(mail), json: JSON.stringify(mail) }));
    await host.blobs.delete('overflow', blobs);
  }
}
