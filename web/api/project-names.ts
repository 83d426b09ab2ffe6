import { projectApi } from '#shared/contracts/project.ts';
import { quoteApi } from '#shared/contracts/quote.ts';
import { useApiList } from './queries.ts';

/** Names by pid, of all that the user can open. Empty until they have loaded. */
export function useProjectNames(enabled = true): ReadonlyMap<string, string> {
  const input = { query: { fields: ['pid', 'name'], limit: 1000 } };
  const projects = useApiList(projectApi.list, input, { enabled }).data ?? [];
  return new Map(projects.map(({ pid, name }) => [pid, name]));
}

/** The same for quotes, by qid. */
export function useQuoteNames(enabled = true): ReadonlyMap<string, string> {
  const input = { query: { fields: ['qid', 'name'], limit: 1000 } };
  const quotes = useApiList(quoteApi.list, input, { enabled }).data ?? [];
  return new Map(quotes.map(({ qid, name }) => [qid, name]));
}
