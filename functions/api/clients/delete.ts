import { handle } from '#functions/middleware/endpoint.ts';
import { entryOf } from '#functions/services/clients/save-client.ts';
import { logged } from '#functions/store/activity.ts';
import { clients, getClient, renaming } from '#functions/store/clients.ts';
import { commit, retrying } from '#functions/store/commit.ts';
import { clientApi } from '#shared/contracts/clients.ts';

export const handler = handle(clientApi.delete, ({ host, user, params }) =>
  retrying(async () => {
    const client = await getClient(host, params.id);
    await commit(host, [
      { ...clients.remove(client), expect: client.rev },
      ...(await renaming(host, client, undefined)),
      logged(entryOf(client, user, 'delete')),
    ]);
  }),
);
