import { handle } from '#functions/middleware/endpoint.ts';
import { commitClient } from '#functions/services/clients/save-client.ts';
import { getClient } from '#functions/store/clients.ts';
import { retrying } from '#functions/store/commit.ts';
import { clientApi } from '#shared/contracts/clients.ts';
import { clientFields } from '#shared/domain/clients/client.ts';
import { mergeEdits } from '#shared/domain/common/merge.ts';

export const handler = handle(clientApi.update, ({ host, user, params, body }) =>
  retrying(async () => {
    const before = await getClient(host, params.id);
    return commitClient(host, user, before, { ...before, ...mergeEdits(before, body, clientFields) });
  }),
);
