import { projectApi } from '#shared/contracts/project.ts';
import { quoteApi } from '#shared/contracts/quote.ts';
import { useApiList } from './queries.ts';

/** Names by pid, of all that the user can open. Empty until they have loaded. */
export function useProjectNames(): ReadonlyMap<string, string> {
  const input = { query: { fields: ['pid', 'name'], limit: 1000 } };
  const projects = useApiList(projectApi.list, input).data ?? [];
  return new Map(projects.map(({ pid, name }) => [pid, name]));
}

/** The same for quotes, by qid. */
export function useQuoteNames(): ReadonlyMap<string, string> {
  const quotes = useApiList(quoteApi.list, { query: { fields: ['qid', 'name'], limit: 1000 } }).data ?? [];
  return new Map(quotes.map(({ qid, name }) => [qid, name]));
}
