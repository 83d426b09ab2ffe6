import { handle } from '#functions/middleware/endpoint.ts';
import { openableProjects } from '#functions/services/projects/project-listing.ts';
import { byMonth, during } from '#functions/store/stats.ts';
import { isCheckId } from '#shared/catalogue/checks.ts';
import { statsApi } from '#shared/contracts/stats.ts';
import { countsIn } from '#shared/domain/stats/facts.ts';
import { periodOf } from '#shared/domain/stats/period.ts';
import { findingStats } from '#shared/domain/stats/projects.ts';

export const handler = handle(statsApi.findings, async ({ host, user, query }) => {
  const period = periodOf(query);
  const projects = await during(byMonth.projects(host), { from: period.from });
  // The name of an imported tool is text from a project's file, and may name the client.
  const importing = projects.filter(({ findings }) =>
    countsIn(findings, 'check').some(({ name }) => !isCheckId(name)),
  );
  const open = await openableProjects(host, user, importing);
  return findingStats(period, projects, (pid, tool) => isCheckId(tool) || open.has(pid));
});
