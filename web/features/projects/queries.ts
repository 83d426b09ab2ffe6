import { useNavigate } from 'react-router';
import { type ProjectPatch, projectApi } from '#shared/contracts/project.ts';
import type { Project } from '#shared/domain/projects/project.ts';
import { useAction } from '#web/api/mutations.ts';
import { cacheProject } from '#web/api/project.ts';
import { useApi, useApiList } from '#web/api/queries.ts';
import { paths } from '#web/components/navigation/paths.ts';
import { useDebounced } from '#web/ui/debounce.ts';

/** The templates that can be applied. */
export const useTemplates = (enabled = true) =>
  useApiList<typeof projectApi.list, Pick<Project, 'pid' | 'name' | 'type'>[]>(
    projectApi.list,
    {
      query: {
        filters: ['and', ['eq', 'kind', 'template'], ['ne', 'status', 'deleted']],
        fields: ['pid', 'name', 'type'],
        limit: 1000,
      },
    },
    { enabled },
  );

/** Whether a project other than `pid` has the name or abbreviation that is being typed. */
export function useIsInUse(field: 'name' | 'abbreviation', typed: string, pid?: string): boolean {
  const value = useDebounced(typed.trim());
  const { data } = useApi(projectApi.check, { query: { [field]: value, pid } }, { enabled: value !== '' });
  return value === typed.trim() && Boolean(data?.[field]);
}

/** Makes a project from a form's values, and opens it. */
export function useNewProject(
  make: (values: ProjectPatch) => Promise<Project>,
  toasts: { success: string; failure: string },
) {
  const navigate = useNavigate();
  const { mutateAsync } = useAction(make, {
    ...toasts,
    invalidates: [projectApi.list, projectApi.check],
    onSuccess: cacheProject,
  });
  // The form stays busy until the project's page has loaded, so that it can't be sent twice.
  return async (values: ProjectPatch) => navigate(paths.project((await mutateAsync(values)).pid));
}

export const purging = { mutationKey: ['purge'] };

export const deletion = {
  success: 'Project Deleted',
  failure: 'Project Deletion Failed',
  invalidates: [projectApi.list, projectApi.check],
};
