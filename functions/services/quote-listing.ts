import type { Host } from '#functions/integrations/host.ts';
import { quotesFor } from '#functions/store/quotes.ts';
import type { ListQuery } from '#shared/contracts/paging.ts';
import { may } from '#shared/domain/access.ts';
import type { Principal } from '#shared/domain/people.ts';
import { isQuoteClosed } from '#shared/domain/quote-status.ts';
import { pageOf } from './paging.ts';

/** A page of the quotes that `user` can see, newest first. */
export const visibleQuotes = (host: Host, user: Principal, query: ListQuery & { open?: boolean }) =>
  pageOf(quotesFor(host, user, query), query, {
    show: (quote) =>
      may(user, 'view', quote) && !(query.open && isQuoteClosed(quote.status)) ? quote : undefined,
  });
