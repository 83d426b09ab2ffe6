import { handle } from '#functions/middleware/endpoint.ts';
import { requestTitle } from '#functions/services/proofs/autotest.ts';
import { logged } from '#functions/store/activity.ts';
import { autotestRequests, getAutotestRequest } from '#functions/store/autotest-requests.ts';
import { commit, retrying } from '#functions/store/commit.ts';
import { autotestApi } from '#shared/contracts/autotest.ts';

export const handler = handle(autotestApi.delete, ({ host, user, params: { pid }, query: { rid } }) =>
  retrying(async () => {
    const request = await getAutotestRequest(host, pid, rid);
    await commit(host, [
      autotestRequests.remove(request),
      logged({ pid, user: user.email, type: 'property', action: 'delete', title: requestTitle(request) }),
    ]);
  }),
);
