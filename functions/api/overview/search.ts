import { handle } from '#functions/middleware/endpoint.ts';
import { clientNames } from '#functions/services/clients/client-names.ts';
import { visibleProjects } from '#functions/services/projects/project-listing.ts';
import { visibleQuotes } from '#functions/services/quotes/quote-listing.ts';
import { chunksOf } from '#functions/store/chunks.ts';
import { searchEntriesOf } from '#functions/store/search.ts';
import { overviewApi } from '#shared/contracts/overview.ts';
import { finderOf } from '#shared/domain/common/search-text.ts';

/** A search reads this many of the caller's newest projects and quotes, and stops at this many hits of each kind. */
const PROJECTS_SEARCHED = 1000;
const HITS = 20;

export const handler = handle(overviewApi.search, async ({ host, user, query }) => {
  const hasAllWords = finderOf(query.q);
  const namesFor = await clientNames(host);

  const { items: visible } = await visibleProjects(
    host,
    user,
    { limit: PROJECTS_SEARCHED },
    ({ status }) => status !== 'deleted',
  );
  const projects = visible.filter(({ name, abbreviation, client }) =>
    hasAllWords(name, abbreviation, ...namesFor(client)),
  );

  const { items: newestQuotes } = await visibleQuotes(host, user, { limit: PROJECTS_SEARCHED });
  const quotes = newestQuotes.filter(({ name, client }) => hasAllWords(name, ...namesFor(client)));

  const findings = [];
  for (const chunk of chunksOf(visible, 100)) {
    const names = new Map(chunk.map(({ pid, name }) => [pid, name]));
    for (const { pid, entries } of await searchEntriesOf(host, [...names.keys()])) {
      const projectName = names.get(pid) ?? '';
      // The project's name may narrow a search, but a finding must match some of it by itself.
      const hits = entries.filter(
        ({ id, title }) =>
          hasAllWords(id, title, projectName) && (hasAllWords(id, title) || !hasAllWords(projectName)),
      );
      findings.push(...hits.slice(0, HITS).map((hit) => ({ ...hit, projectName })));
    }
    if (findings.length >= HITS) break;
  }
  return {
    projects: projects.slice(0, HITS),
    quotes: quotes.slice(0, HITS),
    findings: findings.slice(0, HITS),
  };
});
