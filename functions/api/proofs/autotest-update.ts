import { handle } from '#functions/middleware/endpoint.ts';
import { requestTitle } from '#functions/services/proofs/autotest.ts';
import { logged } from '#functions/store/activity.ts';
import { autotestRequests, getAutotestRequest } from '#functions/store/autotest-requests.ts';
import { commit, retrying } from '#functions/store/commit.ts';
import { autotestApi } from '#shared/contracts/autotest.ts';
import { changesBetween, revise } from '#shared/domain/common/merge.ts';
import { invalid } from '#shared/domain/common/refusal.ts';

export const handler = handle(
  autotestApi.update,
  async ({ host, user, params: { pid }, body: { rids, status } }) => {
    for (const rid of rids) {
      const request = await getAutotestRequest(host, pid, rid);
      if (status === 'published' && request.outcome === 'untested')
        throw invalid(`A property that has not been tested can't be published: ${requestTitle(request)}`);
    }
    // A request with its Foundry tests can fill a transaction, so each has its own.
    for (const rid of rids)
      await retrying(async () => {
        const before = await getAutotestRequest(host, pid, rid);
        if (before.status === status) return;
        const changes = changesBetween(before, { ...before, status });
        await commit(host, [
          autotestRequests.save(revise(before, { ...before, status, updatedAt: new Date().toISOString() })),
          logged({
            pid,
            user: user.email,
            type: 'property',
            action: 'update',
            title: requestTitle(before),
            changes,
          }),
        ]);
      });
  },
);
