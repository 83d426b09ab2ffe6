import { readingApi } from '#shared/contracts/workbench.ts';
import { useEngagement } from './project.ts';
import { useApi, useApiList } from './queries.ts';

/** What each person has read of the open project's sources. */
export const useReadMarks = () =>
  useApiList(readingApi.list, { params: { pid: useEngagement().pid }, query: { limit: 10_000 } });

export const useCoverage = () => useApi(readingApi.coverage, { params: { pid: useEngagement().pid } });
