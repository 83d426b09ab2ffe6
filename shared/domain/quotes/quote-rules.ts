import { invalid } from '#shared/domain/common/refusal.ts';
import type { Project } from '#shared/domain/projects/project.ts';
import { newProject } from '#shared/domain/projects/project-rules.ts';
import { type Quote, type QuoteFields, quoteDefaults } from './quote.ts';
import { canMoveQuote, isAccepted, type QuoteStatus, quoteStatuses } from './quote-status.ts';
import { successorOf } from './requote.ts';

/** Revision 1 of a quote. Its units are filled in when it is saved. */
export function newQuote(given: Pick<Quote, 'qid' | 'name'> & Partial<Quote>, creator: string): Quote {
  const { created = Date.now() } = given;
  return {
    ...quoteDefaults,
    requestor: creator,
    stamps: { 'to-quote': created },
    converted: false,
    requotes: [],
    intake: [],
    attended: created,
    updated: created,
    ...given,
    creator,
    created,
    bu: [],
    rev: 1,
  };
}

/** The quote in a new status, with its stamp and the fields that the status implies. */
export function withQuoteStatus(quote: Quote, status: QuoteStatus, by: string, now = Date.now()): Quote {
  if (status === quote.status) return quote;
  return {
    ...quote,
    status,
    stamps: { [status]: now, ...quote.stamps },
    paid: quote.paid || status === 'paid',
    converted: status === 'converted',
    acceptedBy: quote.acceptedBy || (isAccepted(status) ? by : ''),
  };
}

const ONLY_BY_CONVERSION = 'Only converting a quote to a project makes it converted';

/** A quote after `edits`, which hold only fields that differ. Refuses what the rules forbid. */
export function editQuote(quote: Quote, edits: Partial<QuoteFields>, by: string): Quote {
  const { status = quote.status, ...others } = edits;
  if (edits.status === 'converted' || !canMoveQuote(quote.status, status)) {
    const [from, to] = [quoteStatuses[quote.status].label, quoteStatuses[status].label];
    const why = status === 'converted' ? ONLY_BY_CONVERSION : `"${from}" doesn't lead to "${to}"`;
    throw invalid(`status: Quote status transition is not allowed. ${why}`);
  }
  return withQuoteStatus({ ...quote, ...others }, status, by);
}

/** Any status but into or out of `converted`, since a quote becomes one project, once. */
export function overrideQuote(quote: Quote, status: QuoteStatus, by: string, now?: number): Quote {
  if (status === 'converted') throw invalid(`status: ${ONLY_BY_CONVERSION}`);
  if (quote.converted) throw invalid('status: This quote is a project now. Change the status of that');
  if (successorOf(quote))
    throw invalid('status: This quote has been requoted. Reopen the one that replaced it');
  return withQuoteStatus(quote, status, by, now);
}

/** The project that a quote becomes. Its requestor is the BD, and its quoters the auditors. */
export function projectFrom(quote: Quote, pid: string, creator: string): Project {
  const { name, client, type, sources, schedule, assignees, hubspot, notes, channelId, threadTs } = quote;
  return newProject(
    {
      ...{ pid, name, client, type, sources, schedule, assignees, hubspot, notes, channelId, threadTs },
      convertedFrom: quote.qid,
      bd: [quote.requestor],
      days: quote.estimation?.max ?? quote.estimation?.min ?? null,
      tags: [...new Set([...quote.tags, ...(quote.erc20 ? ['ERC-20'] : [])])],
      platform: quote.bsc ? ['bsc'] : [],
    },
    creator,
  );
}
