import { handle } from '#functions/middleware/endpoint.ts';
import { byMonth, during } from '#functions/store/stats.ts';
import { statsApi } from '#shared/contracts/stats.ts';
import { forbidden } from '#shared/domain/common/refusal.ts';
import { maySeeDeals } from '#shared/domain/people/access.ts';
import { dealStats } from '#shared/domain/stats/deals.ts';
import { periodOf } from '#shared/domain/stats/period.ts';

export const handler = handle(statsApi.deals, async ({ host, user, query }) => {
  if (!maySeeDeals(user))
    throw forbidden('Only BD staff, leads, heads and super-admins may see deal statistics');
  const period = periodOf(query);
  const read = async (by: 'requested' | 'decided') =>
    (await during(byMonth[by](host), period)).flatMap(({ facts }) => facts ?? []);
  return dealStats(period, await read('requested'), await read('decided'));
});
