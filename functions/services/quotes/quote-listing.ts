import type { Host } from '#functions/integrations/host.ts';
import { filterByAnyName } from '#functions/services/clients/client-names.ts';
import { pageOf } from '#functions/services/common/paging.ts';
import { quotesFor } from '#functions/store/quotes.ts';
import type { ListQuery } from '#shared/contracts/paging.ts';
import { may } from '#shared/domain/people/access.ts';
import type { Principal } from '#shared/domain/people/people.ts';
import { isQuoteClosed } from '#shared/domain/quotes/quote-status.ts';

/** A page of the quotes that `user` can see, newest first. */
export async function visibleQuotes(
  host: Host,
  user: Principal,
  { filters, ...query }: ListQuery & { open?: boolean },
) {
  const passes = await filterByAnyName(host, filters);
  return pageOf(quotesFor(host, user, query), query, {
    show: (quote) =>
      may(user, 'view', quote) && !(query.open && isQuoteClosed(quote.status)) && passes(quote)
        ? quote
        : undefined,
  });
}
