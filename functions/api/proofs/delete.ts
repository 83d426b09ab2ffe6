import { handle } from '#functions/middleware/endpoint.ts';
import { guarded } from '#functions/middleware/guards.ts';
import { logged } from '#functions/store/activity.ts';
import { write } from '#functions/store/commit.ts';
import { fvResults, getFvResult } from '#functions/store/fv-results.ts';
import { getProject } from '#functions/store/projects.ts';
import { fvResultApi } from '#shared/contracts/fv-result.ts';
import { fvResultTitle, requireKey } from '#shared/domain/proofs/fv-result.ts';

export const handler = handle(fvResultApi.delete, async ({ host, query, ...session }) => {
  const key = requireKey('delete', query);
  guarded(session, 'author', await getProject(host, key.pid));
  const result = await getFvResult(host, key, 'Delete');
  await write(host, [
    fvResults.remove(result),
    logged({
      pid: key.pid,
      user: session.user.email,
      type: 'proof',
      action: 'delete',
      title: fvResultTitle(result),
    }),
  ]);
});
