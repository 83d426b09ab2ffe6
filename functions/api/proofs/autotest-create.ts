import { handle } from '#functions/middleware/endpoint.ts';
import { requestTitle } from '#functions/services/proofs/autotest.ts';
import { logged } from '#functions/store/activity.ts';
import { autotestRequests } from '#functions/store/autotest-requests.ts';
import { commit, retrying } from '#functions/store/commit.ts';
import { hashOf } from '#functions/store/rows.ts';
import { autotestApi } from '#shared/contracts/autotest.ts';
import { conflict } from '#shared/domain/common/refusal.ts';
import { ownStatement, type StoredRequest } from '#shared/domain/proofs/autotest.ts';

export const handler = handle(autotestApi.create, async ({ host, user, params: { pid }, body }) => {
  const now = new Date().toISOString();
  const request: StoredRequest = {
    ...body,
    pid,
    rid: hashOf(JSON.stringify([body.contract, body.expression, ...(body.setUp ? [body.setUp] : [])])).slice(
      0,
      20,
    ),
    kind: 'custom',
    statement: ownStatement(body),
    status: 'pending',
    outcome: 'untested',
    reason: `The next run of ${body.setUp ? 'System Properties' : 'the Logical Property Checker'} will test it.`,
    trials: 0,
    counterexamples: [],
    author: user.email,
    createdAt: now,
    updatedAt: now,
    rev: 1,
  };
  await retrying(async () => {
    if (await autotestRequests.get(host, request))
      throw conflict(`${body.contract} already has this property`);
    await commit(host, [
      autotestRequests.save(request),
      logged({ pid, user: user.email, type: 'property', action: 'create', title: requestTitle(request) }),
    ]);
  });
  return request;
});
