import { handle } from '#functions/middleware/endpoint.ts';
import { openableProjects } from '#functions/services/projects/project-listing.ts';
import { byMonth, during } from '#functions/store/stats.ts';
import { statsApi } from '#shared/contracts/stats.ts';
import { periodOf } from '#shared/domain/stats/period.ts';
import { estimatedIn, estimateStats } from '#shared/domain/stats/projects.ts';

export const handler = handle(statsApi.estimates, async ({ host, user, query }) => {
  const period = periodOf(query);
  const rows = estimatedIn(period, await during(byMonth.projects(host), { from: period.from }));
  const open = await openableProjects(host, user, rows);
  return estimateStats(rows.map(({ pid, ...row }) => ({ ...row, project: open.get(pid) })));
});
