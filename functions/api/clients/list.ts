import { handle } from '#functions/middleware/endpoint.ts';
import { clientSight } from '#functions/services/clients/visible-clients.ts';
import { pageOf } from '#functions/services/common/paging.ts';
import { allClients } from '#functions/store/clients.ts';
import { clientApi } from '#shared/contracts/clients.ts';

export const handler = handle(clientApi.list, async ({ host, user, query }) => {
  const sees = await clientSight(host, user);
  return pageOf(allClients(host), query, { show: (client) => (sees(client.id) ? client : undefined) });
});
