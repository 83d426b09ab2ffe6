import { portalApi, publishingApi } from '#shared/contracts/portal.ts';
import { useApiMutation } from '#web/api/mutations.ts';
import { useProject } from '#web/api/project.ts';
import { useApi } from '#web/api/queries.ts';

export const usePublished = () =>
  useApi(portalApi.view, { params: { pid: useProject().pid } }, { refetchInterval: 30_000 });

export const invalidates = [portalApi.view];

export const useWithdraw = () =>
  useApiMutation(publishingApi.withdraw, { success: 'Withdrawn', failure: 'Withdrawal Failed', invalidates });
