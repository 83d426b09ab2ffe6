import type { Host } from '#functions/integrations/host.ts';
import { react } from '#functions/middleware/worker.ts';
import { quoteWrites } from '#functions/services/quotes/save-quote.ts';
import { getFirm } from '#functions/store/auth.ts';
import { commit, retrying } from '#functions/store/commit.ts';
import { allOf } from '#functions/store/entity.ts';
import { getQuote, OPEN_QUOTES, quotesOn } from '#functions/store/quotes.ts';
import type { Firm } from '#shared/domain/people/firm.ts';
import {
  AUTOMATIC,
  archiveNotice,
  archiveWarning,
  staleStep,
  staleTimes,
} from '#shared/domain/quotes/quote-notices.ts';
import { withQuoteStatus } from '#shared/domain/quotes/quote-rules.ts';

/** The save expects the revision that was judged. After an edit, a comment or another run, it is judged afresh. */
const settle = (host: Host, firm: Firm, qid: string) =>
  retrying(async () => {
    const [quote, now] = [await getQuote(host, qid), Date.now()];
    const action = staleStep(quote, firm, now);
    if (!action) return;
    const [draft, details] =
      action === 'archive'
        ? [withQuoteStatus(quote, 'archived', AUTOMATIC), archiveNotice(quote)]
        : [{ ...quote, warned: now }, archiveWarning(quote, staleTimes(quote, firm).archive)];
    const { writes } = await quoteWrites(host, quote, draft, { user: AUTOMATIC, action, details });
    await commit(host, writes);
  });

/** Warns of the quotes that nobody attends to, and later archives them. */
export const handler = react(async (host) => {
  const open = await allOf(quotesOn(host, [OPEN_QUOTES]));
  if (open.length === 0) return;
  const firm = await getFirm(host);
  for (const quote of open) if (staleStep(quote, firm, Date.now())) await settle(host, firm, quote.qid);
});
