import { useQuery } from '@tanstack/react-query';
import { previewApi, versionApi } from '#shared/contracts/report.ts';
import { renderedFormats, type VersionContent, type VersionHeader } from '#shared/domain/reports/report.ts';
import { api } from '#web/api/client.ts';
import { useProject } from '#web/api/project.ts';
import { keyOf, useApi, useApiList } from '#web/api/queries.ts';

const isRendering = (header: VersionHeader) =>
  renderedFormats.some((format) => header[format] === 'rendering');

/** The open project's versions, newest first, followed until their files are made. */
export const useVersions = () =>
  useApiList(
    versionApi.list,
    { params: { pid: useProject().pid } },
    { refetchInterval: ({ state }) => (state.data?.some(isRendering) ? 1_000 : false) },
  );

/** What it holds never changes. Its header does, so take that from `useVersions`. */
export const useVersion = (version: string) =>
  useApi(
    versionApi.get,
    { params: { pid: useProject().pid, version } },
    { staleTime: Number.POSITIVE_INFINITY },
  );

/** Stands for the working report where a version's number could be. */
export const WORKING = 'working';

/** What a version holds, or what one made now would. */
export function useContent(version: string) {
  const { pid } = useProject();
  const isWorking = version === WORKING;
  const input = { params: { pid, version } };
  return useQuery<VersionContent>({
    queryKey: keyOf(isWorking ? previewApi.content : versionApi.get, input),
    queryFn: () => (isWorking ? api.call(previewApi.content, input) : api.call(versionApi.get, input)),
    staleTime: isWorking ? 0 : Number.POSITIVE_INFINITY,
  });
}
