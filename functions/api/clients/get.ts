import { handle } from '#functions/middleware/endpoint.ts';
import { getVisibleClient } from '#functions/services/clients/visible-clients.ts';
import { clientApi } from '#shared/contracts/clients.ts';

export const handler = handle(clientApi.get, ({ host, user, params }) =>
  getVisibleClient(host, user, params.id),
);
