import { handle } from '#functions/middleware/endpoint.ts';
import { guarded } from '#functions/middleware/guards.ts';
import { getFvResult } from '#functions/store/fv-results.ts';
import { getProject } from '#functions/store/projects.ts';
import { fvResultApi } from '#shared/contracts/fv-result.ts';
import { requireKey } from '#shared/domain/proofs/fv-result.ts';

export const handler = handle(fvResultApi.get, async ({ host, query, ...session }) => {
  const key = requireKey('read', query);
  guarded(session, 'view', await getProject(host, key.pid));
  return getFvResult(host, key, 'Query');
});
