import type { Host } from '#functions/integrations/host.ts';
import { announce } from '#functions/services/notifications/announce.ts';
import type { Cause } from '#functions/services/projects/save-project.ts';
import { scopeOf, succession } from '#functions/services/sources/scope.ts';
import { recount } from '#functions/services/stats/recount.ts';
import { type ActivityDraft, logged } from '#functions/store/activity.ts';
import { findUsers, getFirm } from '#functions/store/auth.ts';
import type { Write } from '#functions/store/commit.ts';
import { quotes, relistQuote } from '#functions/store/quotes.ts';
import { transitionEntry } from '#shared/domain/activity/activity.ts';
import { changesBetween, isSame, revise } from '#shared/domain/common/merge.ts';
import { subscriptionsOf } from '#shared/domain/notifications/subscription.ts';
import { ownerOf } from '#shared/domain/projects/engagement.ts';
import { peopleOfQuote, type Quote } from '#shared/domain/quotes/quote.ts';
import { AUTOMATIC, attendedNow } from '#shared/domain/quotes/quote-notices.ts';
import { type ScopeFile, totalLoc } from '#shared/domain/sources/scope.ts';
import { selectedSources } from '#shared/domain/sources/source.ts';

/** Names each person by their account's address, and derives the units: the quoters', or else the requestor's. */
export async function withPeopleResolved(host: Host, quote: Quote): Promise<Quote> {
  const chosen = Object.entries(quote.subscriptions);
  const userAt = await findUsers(host, await getFirm(host), [
    ...peopleOfQuote(quote),
    ...chosen.map(([who]) => who),
  ]);
  const account = (address: string) => userAt(address)?.email ?? address;
  const unitsOf = (people: string[]) => [...new Set(people.flatMap((who) => userAt(who)?.unit || []))].sort();
  const [requestor, assignees] = [account(quote.requestor), [...new Set(quote.assignees.map(account))]];
  const units = unitsOf(assignees);
  return {
    ...quote,
    requestor,
    assignees,
    bu: units.length > 0 ? units : unitsOf([requestor]),
    subscriptions: subscriptionsOf({
      assignees: [requestor, ...assignees],
      reviewer: [],
      bd: [],
      creator: requestor,
      subscriptions: Object.fromEntries(chosen.map(([who, level]) => [account(who), level])),
    }),
  };
}

export const quoteTotals = (scope: readonly ScopeFile[]) => ({
  loc: totalLoc(scope),
  cloc: scope.reduce((sum, { loc }) => sum + loc, 0),
});

/** The totals and scope rows that follow from a change of the selected sources. */
async function rescoped(host: Host, before: Quote | undefined, draft: Quote) {
  const [were, sources] = [selectedSources(before?.sources ?? []), selectedSources(draft.sources)];
  if (isSame(were, sources)) return { writes: [] };
  const { decisions, writes } = await succession(host, draft.qid, were, sources);
  const scope = await scopeOf(host, draft.qid, sources, decisions);
  // Figures that were typed in stand until there is code to count.
  const keepsTyped = scope.length === 0 && (were.length === 0 || draft.loc !== before?.loc);
  return { totals: keepsTyped ? undefined : quoteTotals(scope), writes };
}

/** What the log leaves out, since the entry itself or another field says it. */
const IMPLIED = ['attended', 'warned', 'stamps', 'intake', 'converted', 'replacedAs'];

function entryFor(before: Quote | undefined, after: Quote, cause: Cause): ActivityDraft {
  const entry = { ...ownerOf(after), type: 'quote', title: after.name };
  if (!before) return { ...entry, action: 'create', ...cause };
  const transition =
    before.status !== after.status && transitionEntry('status', before.status, after.status, cause.reason);
  const changes = changesBetween(before, after).filter(({ field }) => !IMPLIED.includes(field));
  return { ...entry, action: 'update', ...transition, changes, ...cause };
}

/** The writes that store `draft` as the revision after `before`, with its lists and its activity entry. */
export async function quoteWrites(host: Host, before: Quote | undefined, draft: Quote, cause: Cause) {
  const scope = await rescoped(host, before, draft);
  const resolved = { ...(await withPeopleResolved(host, draft)), ...scope.totals };
  if (before && changesBetween(before, resolved).length === 0) return { quote: before, writes: [] };

  const quote: Quote = before
    ? revise(before, cause.user === AUTOMATIC ? resolved : attendedNow(resolved))
    : resolved;
  const entry = entryFor(before, quote, cause);
  const writes: Write[] = [
    quotes.save(quote),
    ...relistQuote(before, quote),
    ...scope.writes,
    recount.quote(quote.qid),
    logged(entry),
    ...announce(before, quote, cause),
  ];
  return { quote, writes };
}
