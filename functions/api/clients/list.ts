import { handle } from '#functions/middleware/endpoint.ts';
import { pageOf } from '#functions/services/common/paging.ts';
import { allClients } from '#functions/store/clients.ts';
import { clientApi } from '#shared/contracts/clients.ts';

export const handler = handle(clientApi.list, ({ host, query }) => pageOf(allClients(host), query));
