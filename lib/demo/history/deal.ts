import { randomUUID } from 'node:crypto';
import type { Write } from '#functions/store/commit.ts';
import { quotes, relistQuote } from '#functions/store/quotes.ts';
import { addressOf } from '#lib/demo/people.ts';
import { transitionEntry } from '#shared/domain/activity/activity.ts';
import { ownerOf } from '#shared/domain/projects/engagement.ts';
import type { Quote } from '#shared/domain/quotes/quote.ts';
import { newQuote, withQuoteStatus } from '#shared/domain/quotes/quote-rules.ts';
import { groupOf, type QuoteStatus } from '#shared/domain/quotes/quote-status.ts';
import type { Chance } from './chance.ts';
import { DAY, loggedAt } from './past.ts';

export interface Request {
  name: string;
  client: string;
  tag: string;
  loc: number;
  auditors: string[];
  unit: string;
  created: number;
}

export const LINES_A_DAY = 125;
const DAY_RATES = { USD: 2400, EUR: 2200 };

/** A new quote as it is after `statuses`, each `daysToNext` after the last, with the writes that store it and its log. */
export function recorded(requested: Quote, statuses: QuoteStatus[], daysToNext: () => number) {
  const { name, requestor, assignees, created } = requested;
  const entry = { ...ownerOf(requested), type: 'quote', title: name };
  const log: Write[] = [loggedAt(created, { ...entry, user: requestor, action: 'create' })];
  let quote = requested;
  for (const status of statuses) {
    const time = quote.updated + Math.round(daysToNext() * DAY);
    const user = groupOf(status) === 'Quoted' ? (assignees[0] ?? requestor) : requestor;
    const changes = [{ field: 'status', prev: quote.status, new: status }];
    const action = status === 'converted' ? 'convert' : 'update';
    log.push(
      loggedAt(time, { ...entry, user, action, changes, ...transitionEntry('status', quote.status, status) }),
    );
    quote = { ...withQuoteStatus(quote, status, user, time), updated: time, attended: time };
  }
  return { quote, writes: [quotes.put(quote), ...relistQuote(undefined, quote), ...log] };
}

/** A quote that went through `statuses`, a few days apart. */
export function pastQuote(
  chance: Chance,
  request: Request,
  statuses: QuoteStatus[],
  extra: Partial<Quote> = {},
) {
  const { name, client, tag, loc, auditors, unit, created } = request;
  const days = loc / LINES_A_DAY;
  const estimation = { min: Math.round(days * 0.85), max: Math.round(days * 1.15) };
  const currency = /^(Alder|Ember)/.test(client) ? 'EUR' : 'USD';
  const offer = statuses.includes('doable') && {
    estimation,
    price: estimation.max * DAY_RATES[currency],
    currency,
  };
  const details = {
    name,
    client,
    tags: [tag],
    loc,
    assignees: auditors,
    auditorCount: auditors.length,
    created,
  };
  const quote = {
    ...newQuote({ qid: randomUUID(), ...details, ...offer, ...extra }, addressOf('bd')),
    bu: [unit],
  };
  return recorded(quote, statuses, () => chance.between(0.5, 4));
}
