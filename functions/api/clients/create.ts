import { handle } from '#functions/middleware/endpoint.ts';
import { commitClient } from '#functions/services/clients/save-client.ts';
import { retrying } from '#functions/store/commit.ts';
import { timeOrderedId } from '#functions/store/ids.ts';
import { clientApi } from '#shared/contracts/clients.ts';
import { clientDefaults } from '#shared/domain/clients/client.ts';

export const handler = handle(clientApi.create, ({ host, user, body }) => {
  const now = Date.now();
  const record = { id: timeOrderedId(now), creator: user.email, created: now, updated: now, rev: 1 };
  return retrying(() => commitClient(host, user, undefined, { ...clientDefaults, ...body, ...record }));
});
