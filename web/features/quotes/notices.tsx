import { firmApi } from '#shared/contracts/people.ts';
import { archiveNotice, archiveWarning, staleTimes, WAYS_BACK } from '#shared/domain/quotes/quote-notices.ts';
import { isUndecided } from '#shared/domain/quotes/quote-status.ts';
import { successorOf } from '#shared/domain/quotes/requote.ts';
import { useApi } from '#web/api/queries.ts';
import { useQuote } from '#web/api/quote.ts';
import { ProjectLink } from '#web/components/projects/project-link.tsx';
import { QuoteLink } from '#web/components/quotes/quote-link.tsx';
import { Notice } from '#web/ui/states.tsx';

/** What has become of the quote, or is about to. */
export function Notices() {
  const quote = useQuote();
  const { status, convertedTo, warned, stamps, attended } = quote;
  const requotedBy = successorOf(quote);
  const firm = useApi(firmApi.get, {}).data;
  if (convertedTo)
    return (
      <Notice tone="info">
        This quote is now a project: <ProjectLink pid={convertedTo} />
      </Notice>
    );
  if (requotedBy)
    return (
      <Notice tone="info">
        Replaced by a new quote: <QuoteLink qid={requotedBy} />
      </Notice>
    );
  // Whoever archives a quote by hand attends to it at that moment.
  if (status === 'archived' && attended < (stamps.archived ?? 0))
    return (
      <Notice tone="info">
        {archiveNotice(quote)} {WAYS_BACK}
      </Notice>
    );
  if (warned && firm && isUndecided(status))
    return (
      <Notice tone="warning">
        {archiveWarning(quote, staleTimes(quote, firm).archive)} Any change or comment keeps it open.
      </Notice>
    );
  return null;
}
