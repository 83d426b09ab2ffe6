import { handle } from '#functions/middleware/endpoint.ts';
import { pageOf } from '#functions/services/common/paging.ts';
import { getClient } from '#functions/store/clients.ts';
import { lists } from '#functions/store/project-lists.ts';
import { quotesOn } from '#functions/store/quotes.ts';
import { clientApi } from '#shared/contracts/clients.ts';
import { namesOf } from '#shared/domain/clients/client.ts';
import { may } from '#shared/domain/people/access.ts';

export const handler = handle(clientApi.quotes, async ({ host, user, params, query }) => {
  const names = namesOf(await getClient(host, params.id));
  return pageOf(quotesOn(host, names.map(lists.client)), query, {
    show: (quote) => (may(user, 'view', quote) ? quote : undefined),
  });
});
