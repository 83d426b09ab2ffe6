import { autotestRequests, autotestRequestsOf } from '#functions/store/autotest-requests.ts';
import { commit, retrying } from '#functions/store/commit.ts';
import { allOf } from '#functions/store/entity.ts';
import type { SuppliedRequests } from '#shared/domain/proofs/autotest.ts';
import type { CheckHooks } from './hooks.ts';

export const hooks: CheckHooks = {
  async supply(host, { pid, checkId }): Promise<SuppliedRequests> {
    const stored = await allOf(autotestRequestsOf(host, pid));
    return {
      own: stored.flatMap(({ rid, contract, expression, statement, setUp, author }) =>
        author && expression && Boolean(setUp) === (checkId === 'foundry-properties')
          ? { rid, contract, expression, statement, setUp }
          : [],
      ),
      invalid: stored.flatMap(({ rid, status }) => (status === 'invalid' ? rid : [])),
    };
  },

  /** A run replaces a request's result, and leaves its status to the auditors. */
  async store(host, { pid, qid, tid }, { autotestRequests: tested = [] }) {
    for (const request of qid ? [] : tested)
      await retrying(async () => {
        const before = await autotestRequests.get(host, { pid, rid: request.rid });
        // An auditor's own may have been deleted while it was being tested.
        if (before ? before.tid === tid : request.kind === 'custom') return;
        const now = new Date().toISOString();
        const { status = 'pending', createdAt = now, rev = 0, author, expression, setUp } = before ?? {};
        const kept = { status, createdAt, author, expression, setUp };
        await commit(host, [
          autotestRequests.save({ ...request, ...kept, pid, tid, updatedAt: now, rev: rev + 1 }),
        ]);
      });
    return [];
  },
};
