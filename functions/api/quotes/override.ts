import { handle } from '#functions/middleware/endpoint.ts';
import { changeQuote } from '#functions/services/quotes/change-quote.ts';
import { quoteApi } from '#shared/contracts/quote.ts';
import { overrideQuote } from '#shared/domain/quotes/quote-rules.ts';

export const handler = handle(
  quoteApi.override,
  ({ host, user, params: { qid }, body: { status, reason } }) =>
    changeQuote(host, user, qid, (quote) => overrideQuote(quote, status, user.email), {
      action: 'override',
      reason,
    }),
);
