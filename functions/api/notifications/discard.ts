import { handle } from '#functions/middleware/endpoint.ts';
import { forEachFailed } from '#functions/services/notifications/failed-deliveries.ts';
import { logged } from '#functions/store/activity.ts';
import { discard } from '#functions/store/deliveries.ts';
import { deliveryApi } from '#shared/contracts/delivery.ts';
import { countOf } from '#shared/domain/common/format.ts';

export const handler = handle(deliveryApi.discard, ({ host, user, body }) =>
  forEachFailed(host, body, (failed) => [
    ...failed.map(discard),
    logged({
      user: user.email,
      type: 'delivery',
      action: 'delete',
      title: countOf(failed.length, 'failed delivery', 'failed deliveries'),
    }),
  ]),
);
