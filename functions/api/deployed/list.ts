import { handle } from '#functions/middleware/endpoint.ts';
import { pageOf } from '#functions/services/common/paging.ts';
import { deploymentChecksOf } from '#functions/store/deployed.ts';
import { deployedApi } from '#shared/contracts/deployed.ts';
import { DeploymentCheck } from '#shared/domain/deployed/deployed.ts';

export const handler = handle(deployedApi.list, ({ host, params, query }) =>
  pageOf(deploymentChecksOf(host, params.pid), query, { show: (check) => DeploymentCheck.parse(check) }),
);
