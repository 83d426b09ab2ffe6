import type { Host } from '#functions/integrations/host.ts';
import type { PortalEvent } from '#functions/services/portal/publish.ts';
import { chunksOf } from '#functions/store/chunks.ts';
import { MAX_WRITES, write } from '#functions/store/commit.ts';
import { deliveriesByDue, drop, failedDeliveries, type StoredDelivery } from '#functions/store/deliveries.ts';
import { deleteMailAbout } from '#functions/store/mailbox.ts';
import type { ChatStep } from '#shared/domain/notifications/chat.ts';
import type { DeliveryKind } from '#shared/domain/notifications/delivery.ts';
import type { Notice } from '#shared/domain/notifications/notice.ts';

/** What still matters once a project is gone: word of its deletion, closing its channel, and withdrawals. */
const outlives: Record<DeliveryKind, (payload: unknown) => boolean> = {
  mail: (payload) => Boolean((payload as Notice).removal),
  chat: (payload) => (payload as ChatStep[]).some((step) => step.do === 'archive'),
  portal: (payload) => (payload as PortalEvent).type === 'withdrawn',
};

/** Removes what is still owed about a project, and the local mailbox's copies of what was sent. */
export async function purgeMessages(host: Host, pid: string): Promise<void> {
  // One that waits for a retry is on both lists.
  const owed = new Map<string, StoredDelivery>();
  for (const listing of [deliveriesByDue(host), failedDeliveries(host)]) {
    for await (const { record } of listing())
      if (record.about?.id === pid && !outlives[record.kind](record.payload)) owed.set(record.id, record);
  }
  for (const chunk of chunksOf([...owed.values()], MAX_WRITES)) await write(host, chunk.map(drop));
  await deleteMailAbout(host, pid);
}
