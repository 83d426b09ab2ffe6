import { projectApi } from '#shared/contracts/project.ts';
import { useApiList } from './queries.ts';

/** Names by pid, of all that the user can open. Empty until they have loaded. */
export function useProjectNames(): ReadonlyMap<string, string> {
  const input = { query: { fields: ['pid', 'name'], limit: 1000 } };
  const projects = useApiList(projectApi.list, input).data ?? [];
  return new Map(projects.map(({ pid, name }) => [pid, name]));
}
