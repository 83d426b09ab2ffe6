import { handle } from '#functions/middleware/endpoint.ts';
import { visibleQuotes } from '#functions/services/quotes/quote-listing.ts';
import { quoteApi } from '#shared/contracts/quote.ts';

export const handler = handle(quoteApi.list, ({ host, user, query }) => visibleQuotes(host, user, query));
