import type { Host } from '#functions/integrations/host.ts';
import { handle } from '#functions/middleware/endpoint.ts';
import { pageOf } from '#functions/services/common/paging.ts';
import { originsOf } from '#functions/services/quotes/new-lines.ts';
import { allUsers, getFirm } from '#functions/store/auth.ts';
import { lists, projectsOn } from '#functions/store/project-lists.ts';
import { projectsBookedFrom } from '#functions/store/projects.ts';
import { quoteApi } from '#shared/contracts/quote.ts';
import { earliestSlot } from '#shared/domain/overview/availability.ts';
import { holidaysOf } from '#shared/domain/overview/days-off.ts';
import { bookingOf } from '#shared/domain/overview/workload.ts';
import { may } from '#shared/domain/people/access.ts';
import { isLockedOut, type User } from '#shared/domain/people/people.ts';
import { comparablesOf, isMeasured, suggestDays, weightedLines } from '#shared/domain/quotes/estimate.ts';
import type { Quote } from '#shared/domain/quotes/quote.ts';

/** Older projects say less about how the firm works today. */
const RECENT_PROJECTS = 200;

async function recentlyDelivered(host: Host) {
  const { items } = await pageOf(
    projectsOn(host, [lists.all]),
    { limit: RECENT_PROJECTS },
    {
      show: (project) => (isMeasured(project) ? project : undefined),
    },
  );
  return items;
}

/** The quoters know the code already, so they come first, and then their units. */
async function slotFor(host: Host, quote: Quote, wanted: { auditors: number; days: number }) {
  const today = new Date().toISOString().slice(0, 10);
  const [users, booked] = await Promise.all([allUsers(host), projectsBookedFrom(host, today)]);
  const rank = ({ email, unit }: User) =>
    2 * Number(quote.assignees.includes(email)) + Number(quote.bu.includes(unit));
  return earliestSlot(
    users.filter((user) => user.unit && !user.bd && !isLockedOut(user)).sort((a, b) => rank(b) - rank(a)),
    booked.filter(({ pid }) => pid !== quote.convertedTo).map(bookingOf),
    { today, holidays: holidaysOf(await getFirm(host)), ...wanted },
  );
}

export const handler = handle(quoteApi.estimate, async ({ host, user, quote, query }) => {
  const { counting, known } = await originsOf(host, quote);
  // Without code to compare, the quoter's own figures for the base projects are taken off.
  const inBases = quote.sources.length === 0 ? quote.bases.reduce((sum, { loc }) => sum + (loc ?? 0), 0) : 0;
  const copied = known ?? (inBases > 0 ? { library: 0, earlier: inBases } : undefined);
  const fresh = copied ? Math.max(quote.loc - copied.library - copied.earlier, 0) : null;
  const weighted = weightedLines(quote.loc, fresh);

  const comparables = weighted > 0 ? comparablesOf(quote, weighted, await recentlyDelivered(host)) : [];
  const suggestion =
    weighted > 0 ? suggestDays(weighted, comparables, (await getFirm(host)).linesPerDay) : null;
  const auditors = query.auditors ?? (quote.auditorCount || 1);
  const days = quote.estimation?.max ?? quote.estimation?.min ?? suggestion?.max;
  return {
    lines: { total: quote.cloc, inScope: quote.loc, ...copied, new: fresh, weighted, counting },
    suggestion,
    comparables: comparables.map((project) =>
      may(user, 'view', project) ? project : { loc: project.loc, days: project.days },
    ),
    start: days ? { auditors, days, slot: await slotFor(host, quote, { auditors, days }) } : null,
  };
});
