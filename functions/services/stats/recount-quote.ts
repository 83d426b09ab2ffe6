import type { Host } from '#functions/integrations/host.ts';
import { commit, retrying } from '#functions/store/commit.ts';
import { quotes } from '#functions/store/quotes.ts';
import { deals } from '#functions/store/stats.ts';
import type { Quote } from '#shared/domain/quotes/quote.ts';
import { dealFactsOf } from '#shared/domain/stats/facts.ts';

/** Makes a quote's facts true of the quote as it stands, which it returns. */
export const recountQuote = (host: Host, qid: string): Promise<Quote | undefined> =>
  retrying(async () => {
    const before = await deals.get(host, { qid });
    const quote = await quotes.get(host, { qid });
    await commit(host, [
      deals.save({ qid, facts: quote && dealFactsOf(quote), rev: (before?.rev ?? 0) + 1 }),
    ]);
    return quote;
  });
