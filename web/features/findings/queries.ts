import { findingApi } from '#shared/contracts/finding.ts';
import { useProject } from '#web/api/project.ts';
import { useApiList } from '#web/api/queries.ts';

/** Every finding of the open project. Views and filters are worked out in the browser, so they are instant. */
export const useFindings = () => useApiList(findingApi.list, { params: { pid: useProject().pid } });
