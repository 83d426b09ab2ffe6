import { keysOf, oneOf } from '#shared/domain/common/fields.ts';

export const quoteGroups = ['To Quote', 'Quoted', 'Settled', 'Archived'] as const;
export type QuoteGroup = (typeof quoteGroups)[number];

export const quoteStatuses = {
  'to-quote': { label: 'Ready for Quote', group: 'To Quote', color: 'geekblue' },
  inaccessible: { label: 'Repo Inaccessible', group: 'To Quote', color: 'volcano' },
  unclear: { label: 'Scope Unclear', group: 'To Quote', color: 'gold' },
  doable: { label: 'Doable', group: 'Quoted', color: 'blue' },
  undoable: { label: 'Undoable', group: 'Quoted', color: 'red' },
  signed: { label: 'Client Signed', group: 'Settled', color: 'cyan' },
  paid: { label: 'Client Paid / To Onboard', group: 'Settled', color: 'cyan' },
  onboarded: { label: 'Onboarded / To Convert', group: 'Settled', color: 'orange' },
  converted: { label: 'Project Converted', group: 'Settled', color: 'green' },
  lost: { label: 'Not Proceeding', group: 'Archived', color: 'grey' },
  inactive: { label: 'Inactive', group: 'Archived', color: 'grey' },
  /** Reached only by going stale or by a requote. */
  archived: { label: 'archived', group: null, color: 'grey' },
} as const satisfies Record<string, { label: string; group: QuoteGroup | null; color: string }>;
export type QuoteStatus = keyof typeof quoteStatuses;

export const QuoteStatus = oneOf(keysOf(quoteStatuses));

const fromToQuote: QuoteStatus[] = ['to-quote', 'inaccessible', 'unclear', 'undoable', 'doable'];

const transitions: Record<QuoteStatus, QuoteStatus[]> = {
  'to-quote': fromToQuote,
  inaccessible: fromToQuote,
  unclear: fromToQuote,
  doable: ['signed', 'paid', 'inactive', 'lost', 'undoable', 'to-quote'],
  undoable: ['doable', 'inactive'],
  signed: ['paid', 'onboarded', 'inactive'],
  paid: ['onboarded', 'inactive'],
  onboarded: ['converted', 'inactive'],
  converted: [],
  lost: [],
  inactive: [],
  archived: [],
};

export const canMoveQuote = (from: QuoteStatus, to: QuoteStatus) =>
  from === to || transitions[from].includes(to);

export const groupOf = (status: QuoteStatus): QuoteGroup | null => quoteStatuses[status].group;

export const isSettled = (status: QuoteStatus) => groupOf(status) === 'Settled';

export const isAccepted = (status: QuoteStatus) => status === 'doable' || isSettled(status);

export const closedQuoteStatuses: QuoteStatus[] = ['lost', 'inactive', 'archived', 'converted'];

export const isQuoteClosed = (status: QuoteStatus) => closedQuoteStatuses.includes(status);

/** The client has yet to decide. Such a quote is archived when nobody attends to it. */
export const isUndecided = (status: QuoteStatus) =>
  groupOf(status) === 'To Quote' || groupOf(status) === 'Quoted';

/** The statuses that a quote has had, in the order that it first reached them. */
export const stampsInOrder = (stamps: Partial<Record<QuoteStatus, number>>) =>
  keysOf(quoteStatuses)
    .flatMap((status) => (stamps[status] ? { status, at: stamps[status] } : []))
    .sort((a, b) => a.at - b.at);
