import type { Host } from '#functions/integrations/host.ts';
import { chainOf } from '#functions/services/quotes/deal.ts';
import { commit, retrying } from '#functions/store/commit.ts';
import { quotes } from '#functions/store/quotes.ts';
import { deals } from '#functions/store/stats.ts';
import type { Quote } from '#shared/domain/quotes/quote.ts';
import { successorOf } from '#shared/domain/quotes/requote.ts';
import { dealFactsOf } from '#shared/domain/stats/facts.ts';

/** Makes the facts of a quote's deal true of the quotes as they stand. It returns the quote. */
export async function recountQuote(host: Host, qid: string): Promise<Quote | undefined> {
  const quote = await retrying(async () => {
    const before = await deals.get(host, { qid });
    const read = await quotes.get(host, { qid });
    const facts =
      read && !successorOf(read) ? dealFactsOf(read, (await chainOf(host, read)).slice(1)) : undefined;
    await commit(host, [deals.save({ qid, facts, rev: (before?.rev ?? 0) + 1 })]);
    return read;
  });
  const successor = quote && successorOf(quote);
  if (successor) await recountQuote(host, successor);
  return quote;
}
