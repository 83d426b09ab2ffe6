import type { Host } from '#functions/integrations/host.ts';
import { activities, activityAt } from '#functions/store/activity.ts';
import { chunksOf } from '#functions/store/chunks.ts';
import { commit, MAX_WRITES, retrying, type Write } from '#functions/store/commit.ts';
import {
  type Place,
  timeFacts,
  timeFactsAt,
  type VisitLedger,
  visitLedgers,
  visitLedgersAt,
} from '#functions/store/stats.ts';
import type { Activity } from '#shared/domain/activity/activity.ts';
import { sumOf } from '#shared/domain/common/figures.ts';
import { monthOf } from '#shared/domain/stats/facts.ts';

/** An id's random end is enough to tell a month's visits apart, and keeps the ledger in one row. */
const visitKey = ({ id }: Activity) => id.slice(-10);

function saving(ledger: VisitLedger): Write[] {
  const { pid, email, month, visits } = ledger;
  const seconds = Math.round(sumOf(Object.values(visits).sort(), Number));
  return [
    visitLedgers.save({ ...ledger, rev: ledger.rev + 1 }),
    seconds > 0 ? timeFacts.put({ pid, email, month, seconds }) : timeFacts.remove(ledger),
  ];
}

/** Adds a visit to its month, unless it is there. */
export const countVisit = (host: Host, { pid, email, id }: Place & { id: string }) =>
  retrying(async () => {
    const visit = await activities.get(host, { pid, user: email, id, pushed: true });
    if (!visit?.duration) return;
    const at = { pid, email, month: monthOf(visit.created) };
    const { visits = {}, rev = 0 } = (await visitLedgers.get(host, at)) ?? {};
    await commit(host, saving({ ...at, visits: { ...visits, [visitKey(visit)]: visit.duration }, rev }));
  });

/** Counts every visit to a project, or a person's visits to other pages, from the activity log. */
export const recountTime = (host: Host, place: Place) =>
  retrying(async () => {
    const ledgers = new Map<string, VisitLedger>();
    function ledgerOf({ email, month }: { email: string; month: string }): VisitLedger {
      const ledger = ledgers.get(month + email) ?? { pid: place.pid, email, month, visits: {}, rev: 0 };
      ledgers.set(month + email, ledger);
      return ledger;
    }
    for (const facts of await timeFactsAt(host, place)) ledgerOf(facts);
    for (const stored of await visitLedgersAt(host, place)) ledgerOf(stored).rev = stored.rev;
    for await (const { record: entry } of activityAt(host, {
      pid: place.pid,
      user: place.email,
      pushed: true,
    })()) {
      if (entry.duration)
        ledgerOf({ email: entry.user, month: monthOf(entry.created) }).visits[visitKey(entry)] =
          entry.duration;
    }
    // Each ledger takes two writes, which must stay in one transaction.
    for (const writes of chunksOf([...ledgers.values()].flatMap(saving), MAX_WRITES))
      await commit(host, writes);
  });
