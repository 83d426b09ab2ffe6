import type { Host } from '#functions/integrations/host.ts';
import { limits } from '#shared/domain/common/limits.ts';
import { notFound } from '#shared/domain/common/refusal.ts';
import { seesAllQuotes } from '#shared/domain/people/access.ts';
import type { Principal } from '#shared/domain/people/people.ts';
import { peopleOfQuote, type Quote } from '#shared/domain/quotes/quote.ts';
import { isQuoteClosed } from '#shared/domain/quotes/quote-status.ts';
import { entity } from './entity.ts';
import { namedLists, type Pointer } from './named-lists.ts';
import { lists } from './project-lists.ts';

export const quotes = entity<Quote, 'qid'>({
  table: 'quotes',
  key: ({ qid }) => ({ pk: `quote#${qid}`, sk: 'quote' }),
  maxBytes: limits.recordBytes,
});

export async function getQuote(host: Host, qid: string): Promise<Quote> {
  const quote = await quotes.get(host, { qid });
  if (!quote) throw notFound('Quote Unknown');
  return quote;
}

export const getQuotes = (host: Host, qids: readonly string[]) =>
  quotes.getMany(
    host,
    qids.map((qid) => ({ qid })),
  );

/** The list of quotes that are not closed, so that the pipeline costs the same however long its past. */
export const OPEN_QUOTES = 'open';

function pointersOf(quote: Quote | undefined): Pointer[] {
  if (!quote) return [];
  const names = [
    lists.all,
    ...peopleOfQuote(quote).map(lists.person),
    ...(quote.client ? [lists.client(quote.client)] : []),
    ...(isQuoteClosed(quote.status) ? [] : [OPEN_QUOTES]),
  ];
  return [...new Set(names)].map((list) => ({ list, created: quote.created, pid: quote.qid }));
}

const listed = namedLists('quotes', pointersOf, getQuotes);

export const relistQuote = listed.relist;

/** The quotes on any of the named lists, newest first. */
export const quotesOn = listed.on;

/** A listing that holds every quote that `user` may see, or at least every open one. */
export const quotesFor = (host: Host, user: Principal, { open = false } = {}) =>
  quotesOn(host, [seesAllQuotes(user) ? (open ? OPEN_QUOTES : lists.all) : lists.person(user.email)]);
