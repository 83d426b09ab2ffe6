import { handle } from '#functions/middleware/endpoint.ts';
import { comparisons } from '#functions/store/deployed.ts';
import { deployedApi } from '#shared/contracts/deployed.ts';
import { notFound } from '#shared/domain/common/refusal.ts';

export const handler = handle(deployedApi.comparison, async ({ host, params }) => {
  const comparison = await comparisons.get(host, params);
  if (!comparison) throw notFound('This deployment has not been compared');
  return comparison;
});
