import { handle } from '#functions/middleware/endpoint.ts';
import { pageOf } from '#functions/services/common/paging.ts';
import { findAbout } from '#functions/services/notifications/audience.ts';
import { deliveries, failedDeliveries, type StoredDelivery } from '#functions/store/deliveries.ts';
import { deliveryApi } from '#shared/contracts/delivery.ts';
import { Delivery } from '#shared/domain/notifications/delivery.ts';
import { may } from '#shared/domain/people/access.ts';

export const handler = handle(deliveryApi.list, ({ host, user, query }) => {
  /** Being an admin opens no project, so its name is left out. That happens before any filter is applied. */
  async function show(indexed: StoredDelivery): Promise<Delivery | undefined> {
    const stored = await deliveries.get(host, indexed);
    if (stored?.cause === undefined) return undefined;
    const { about, ...delivery } = Delivery.parse(stored);
    const item = about && (await findAbout(host, about));
    if (!about || user.superadmin || (item && may(user, 'view', item))) return { ...delivery, about };
    const recipient = delivery.kind === 'chat' ? 'Its channel' : delivery.recipient;
    return { ...delivery, recipient, summary: `About a ${about.type} that you can't open` };
  }
  return pageOf(failedDeliveries(host), query, { show });
});
