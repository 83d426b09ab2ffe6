import { handle } from '#functions/middleware/endpoint.ts';
import { changeQuote } from '#functions/services/quotes/change-quote.ts';
import { readLinks, withIntake } from '#functions/services/quotes/quote-intake.ts';
import { withCheckedSources } from '#functions/services/sources/fetching/check-source.ts';
import { quoteApi } from '#shared/contracts/quote.ts';
import { mergeEdits } from '#shared/domain/common/merge.ts';
import { invalid } from '#shared/domain/common/refusal.ts';
import { subscriptionsAfter } from '#shared/domain/notifications/subscription.ts';
import { type Quote, quoteFields } from '#shared/domain/quotes/quote.ts';
import { editQuote } from '#shared/domain/quotes/quote-rules.ts';

const merged = quoteFields.omit({ subscriptions: true });

export const handler = handle(quoteApi.update, async ({ host, user, quote: opened, body: given }) => {
  if (given.qid !== undefined && given.qid !== opened.qid)
    throw invalid('qid: Not the quote that the path names');
  const body = await withCheckedSources(host, user, given, opened.sources);
  const readings = await readLinks(host, user, opened, body.repository);
  const edit = (quote: Quote) => ({
    ...withIntake(editQuote(quote, mergeEdits(quote, body, merged), user.email), readings),
    subscriptions: subscriptionsAfter(quote, body, user),
  });
  return changeQuote(host, user, opened.qid, edit, { reason: body.reason });
});
