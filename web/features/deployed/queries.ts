import { activityApi } from '#shared/contracts/activity.ts';
import { deployedApi } from '#shared/contracts/deployed.ts';
import { versionApi } from '#shared/contracts/report.ts';
import { isUnderWay } from '#shared/domain/deployed/deployed.ts';
import { useApiMutation } from '#web/api/mutations.ts';
import { useApiList } from '#web/api/queries.ts';

const POLL_MS = 1000;

export const useChecks = (pid: string) =>
  useApiList(
    deployedApi.list,
    { params: { pid } },
    { refetchInterval: ({ state }) => (state.data?.some(isUnderWay) ? POLL_MS : false) },
  );

export const useSignedVersions = (pid: string) =>
  useApiList(
    versionApi.list,
    { params: { pid } },
    {
      select: (versions) =>
        versions.filter(({ signOff, editionOf }) => signOff === 'signedoff' && !editionOf),
    },
  );

export const useCompare = () =>
  useApiMutation(deployedApi.check, {
    failure: 'Comparison Failed',
    invalidates: [deployedApi.list, activityApi.ofProject],
  });
