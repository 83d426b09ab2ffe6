import { conflict, forbidden, invalid } from '#shared/domain/common/refusal.ts';
import { may } from '#shared/domain/people/access.ts';
import type { Principal } from '#shared/domain/people/people.ts';
import type { Quote } from './quote.ts';
import { isQuoteClosed, isSettled, type QuoteStatus, quoteStatuses, stampsInOrder } from './quote-status.ts';

/* A deal is a chain of quotes, each of which replaces the one before. Only the last can be open. */

/** The quote that has taken this one's place. Format 1 let a replaced quote be reopened, as a deal of its own. */
export const successorOf = ({ requotedBy, status }: Quote) =>
  isQuoteClosed(status) && status !== 'converted' ? requotedBy : undefined;

/** Its status, or the one that it had when a requote archived it. */
export function standingOf(quote: Quote): QuoteStatus {
  if (quote.status !== 'archived' || !quote.requotedBy) return quote.status;
  const earlier = stampsInOrder(quote.stamps).findLast(({ status }) => status !== 'archived');
  return quote.replacedAs ?? earlier?.status ?? quote.status;
}

/** A converted quote's deal is done. What is quoted after it is further work, and a deal of its own. */
export const continuesDeal = (old: Quote) => old.status !== 'converted';

/** Refuses to replace `old` twice, or by accident once the client has signed. */
export function checkRequote(old: Quote, user: Principal, reason?: string): void {
  if (!continuesDeal(old)) return;
  if (successorOf(old))
    throw conflict(`requotes: "${old.name}" has been requoted already. Requote the quote that replaced it`);
  if (!isSettled(old.status)) return;
  const standing = `"${old.name}" is ${quoteStatuses[old.status].label}`;
  if (!may(user, 'override', old)) throw forbidden(`requotes: ${standing}, so only a lead may replace it`);
  if (!reason) throw invalid(`reason: ${standing}. Say why it is replaced`);
}
