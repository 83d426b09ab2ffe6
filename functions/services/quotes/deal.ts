import type { Host } from '#functions/integrations/host.ts';
import { getQuotes } from '#functions/store/quotes.ts';
import type { Quote } from '#shared/domain/quotes/quote.ts';
import { successorOf } from '#shared/domain/quotes/requote.ts';

/** A quote, followed by all that it has replaced, directly or not. */
export async function chainOf(host: Host, last: Quote): Promise<Quote[]> {
  const chain = [last];
  for (const { qid, requotes } of chain)
    chain.push(...(await getQuotes(host, requotes)).filter((old) => successorOf(old) === qid));
  return chain;
}
