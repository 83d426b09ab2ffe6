import { scopeApi } from '#shared/contracts/source.ts';
import { useProject } from './project.ts';
import { useApiList } from './queries.ts';

/** The code files of the open project's selected sources, each in or out of scope. */
export const useScope = () =>
  useApiList(scopeApi.list, { params: { pid: useProject().pid }, query: { limit: 10_000 } });
