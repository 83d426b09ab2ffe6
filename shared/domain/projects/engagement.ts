import { peopleOfQuote, type Quote } from '#shared/domain/quotes/quote.ts';
import { type Project, peopleOf } from './project.ts';

/** What sources, scope, checks, comments and activity belong to. */
export type Engagement = Project | Quote;

export const isQuote = (engagement: Engagement): engagement is Quote => 'qid' in engagement;

export const kindOf = (engagement: Engagement) => (isQuote(engagement) ? 'quote' : 'project');

/** No pid is also a qid, so one id names either. */
export const idOf = (engagement: Engagement) => (isQuote(engagement) ? engagement.qid : engagement.pid);

/** How a record names its engagement. `pid` is its key under both kinds, and `qid` repeats it under a quote. */
export interface Owner {
  pid: string;
  qid?: string;
}

export const ownerOf = (engagement: Engagement): Owner =>
  isQuote(engagement) ? { pid: engagement.qid, qid: engagement.qid } : { pid: engagement.pid };

export const peopleOn = (engagement: Engagement) =>
  isQuote(engagement) ? peopleOfQuote(engagement) : peopleOf(engagement);
