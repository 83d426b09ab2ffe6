import { handle } from '#functions/middleware/endpoint.ts';
import { getClient } from '#functions/store/clients.ts';
import { clientApi } from '#shared/contracts/clients.ts';

export const handler = handle(clientApi.get, ({ host, params }) => getClient(host, params.id));
