import { handle } from '#functions/middleware/endpoint.ts';
import { allUsers, getFirm } from '#functions/store/auth.ts';
import { byMonth, during } from '#functions/store/stats.ts';
import { statsApi } from '#shared/contracts/stats.ts';
import { holidaysOf } from '#shared/domain/overview/days-off.ts';
import { maySeeActivityOf } from '#shared/domain/people/access.ts';
import { peopleStats } from '#shared/domain/stats/people.ts';
import { periodOf } from '#shared/domain/stats/period.ts';

export const handler = handle(statsApi.people, async ({ host, user, query }) => {
  const period = periodOf(query);
  const [staff, projects, time] = await Promise.all([
    allUsers(host),
    during(byMonth.projects(host), { from: period.from }),
    during(byMonth.time(host), period),
  ]);
  const { medians, people } = peopleStats(period, staff, projects, time, holidaysOf(await getFirm(host)));
  return { medians, people: people.filter((person) => maySeeActivityOf(user, person)) };
});
