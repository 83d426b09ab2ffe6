import { handle } from '#functions/middleware/endpoint.ts';
import { forEachFailed } from '#functions/services/notifications/failed-deliveries.ts';
import { dispatch } from '#functions/store/deliveries.ts';
import { deliveryApi } from '#shared/contracts/delivery.ts';

export const handler = handle(deliveryApi.retry, ({ host, body }) =>
  forEachFailed(host, body, (failed) =>
    failed.map((delivery) => dispatch({ ...delivery, attempts: 0, due: Date.now(), rev: delivery.rev + 1 })),
  ),
);
