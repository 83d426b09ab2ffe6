import { randomUUID } from 'node:crypto';
import type { Host } from '#functions/integrations/host.ts';
import { handle } from '#functions/middleware/endpoint.ts';
import { channelSetUp } from '#functions/services/notifications/chat/channels.ts';
import { commitQuote } from '#functions/services/quotes/change-quote.ts';
import { chainOf } from '#functions/services/quotes/deal.ts';
import { readLinks, withIntake } from '#functions/services/quotes/quote-intake.ts';
import { quoteWrites } from '#functions/services/quotes/save-quote.ts';
import { withCheckedSources } from '#functions/services/sources/fetching/check-source.ts';
import { copyScope, succession } from '#functions/services/sources/scope.ts';
import { retrying, write } from '#functions/store/commit.ts';
import { claimId } from '#functions/store/engagements.ts';
import { getQuotes } from '#functions/store/quotes.ts';
import { quoteApi } from '#shared/contracts/quote.ts';
import { conflict, invalid } from '#shared/domain/common/refusal.ts';
import { may } from '#shared/domain/people/access.ts';
import type { Principal } from '#shared/domain/people/people.ts';
import { beginQuote } from '#shared/domain/projects/beginnings.ts';
import type { Quote } from '#shared/domain/quotes/quote.ts';
import { requoteNotice } from '#shared/domain/quotes/quote-notices.ts';
import { withQuoteStatus } from '#shared/domain/quotes/quote-rules.ts';
import { isQuoteClosed, isSettled } from '#shared/domain/quotes/quote-status.ts';
import { checkRequote, continuesDeal, standingOf } from '#shared/domain/quotes/requote.ts';
import { selectedSources } from '#shared/domain/sources/source.ts';

/** These would be shadowed by routes such as `/api/quote/list`. */
const RESERVED_QIDS = ['list', 'create'];

async function replacedBy(host: Host, user: Principal, quote: Quote, reason?: string) {
  const named = (await getQuotes(host, quote.requotes)).filter((old) => may(user, 'edit', old));
  const unknown = quote.requotes.find((qid) => !named.some((old) => old.qid === qid));
  if (unknown) throw invalid(`requotes: ${unknown} is not a quote that you can see`);
  for (const old of named) checkRequote(old, user, reason);
  const deals = await Promise.all(named.filter(continuesDeal).map((old) => chainOf(host, old)));
  if (deals.filter((chain) => chain.map(standingOf).some(isSettled)).length > 1)
    throw invalid('requotes: Two deals that clients have signed cannot become one');
  return named;
}

/** Files keep their place in or out of scope, also at a newer commit. It comes before the save, which counts them. */
async function inheritScope(host: Host, replaced: Quote[], { qid, sources }: Quote) {
  if (replaced.length === 0) return;
  for (const old of replaced) await copyScope(host, old.qid, qid);
  const earlier = replaced.flatMap((old) => old.sources);
  await write(host, (await succession(host, qid, earlier, selectedSources(sources))).writes);
}

/** The writes that hand the deals of `replaced` on to `quote`. Those still open are archived, and their people told. */
async function handingOn(host: Host, user: Principal, replaced: Quote[], quote: Quote, reason?: string) {
  const open = replaced.filter(({ status }) => !isQuoteClosed(status));
  const archiving = { action: 'requote', details: requoteNotice(open), reason };
  const saved = await Promise.all(
    replaced.filter(continuesDeal).map((old) => {
      const isOpen = open.includes(old);
      const closed = isOpen ? withQuoteStatus(old, 'archived', user.email) : old;
      const after = { ...closed, requotedBy: quote.qid, replacedAs: old.status };
      return quoteWrites(host, old, after, { user: user.email, ...(isOpen && archiving) });
    }),
  );
  return saved.flatMap(({ writes }) => writes);
}

export const handler = handle(quoteApi.create, async ({ host, user, body: { slack, reason, ...body } }) => {
  const draft = beginQuote({ qid: randomUUID(), ...(await withCheckedSources(host, user, body)) }, user);
  const quote = withIntake(draft, await readLinks(host, user, draft, draft.repository));
  return retrying(async () => {
    if (RESERVED_QIDS.includes(quote.qid) || !(await claimId(host, quote.qid)))
      throw conflict('qid: Already in use');
    const replaced = await replacedBy(host, user, quote, reason);
    await inheritScope(host, replaced, quote);
    return commitQuote(host, user, undefined, quote, {
      also: [...(await handingOn(host, user, replaced, quote, reason)), ...channelSetUp(quote, slack)],
    });
  });
});
