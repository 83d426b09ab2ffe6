import { projectApi } from '#shared/contracts/project.ts';
import type { Project } from '#shared/domain/project.ts';
import { useApi, useApiList } from '#web/api/queries.ts';
import { useDebounced } from '#web/ui/debounce.ts';

/** The templates that can be applied. */
export const useTemplates = () =>
  useApiList<typeof projectApi.list, Pick<Project, 'pid' | 'name' | 'type'>[]>(projectApi.list, {
    query: {
      filters: ['and', ['eq', 'kind', 'template'], ['ne', 'status', 'deleted']],
      fields: ['pid', 'name', 'type'],
      limit: 1000,
    },
  });

/** Whether a project other than `pid` has the name or abbreviation that is being typed. */
export function useIsInUse(field: 'name' | 'abbreviation', typed: string, pid?: string): boolean {
  const value = useDebounced(typed.trim());
  const { data } = useApi(projectApi.check, { query: { [field]: value, pid } }, { enabled: value !== '' });
  return value === typed.trim() && Boolean(data?.[field]);
}
