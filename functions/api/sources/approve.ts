import { handle } from '#functions/middleware/endpoint.ts';
import { mayApprove } from '#functions/services/sources/fetching/permits.ts';
import { logged } from '#functions/store/activity.ts';
import { findUsers, getFirm } from '#functions/store/auth.ts';
import { write } from '#functions/store/commit.ts';
import { approvals } from '#functions/store/source-permits.ts';
import { fetchingApi } from '#shared/contracts/fetching.ts';
import { forbidden, invalid } from '#shared/domain/common/refusal.ts';
import { repositoryId } from '#shared/domain/sources/repository.ts';
import { knownSource } from '#shared/domain/sources/source.ts';

export const handler = handle(fetchingApi.approve, async ({ host, user, body }) => {
  if (!mayApprove(user)) throw forbidden('Only a lead or an admin may approve someone for a source');
  const repository = repositoryId(knownSource(body.sid));
  const email = (await findUsers(host, await getFirm(host), [body.email]))(body.email)?.email;
  if (!email) throw invalid('email: There is no such user');
  await write(host, [
    approvals.put({ repository, email }),
    logged({
      user: user.email,
      type: 'source',
      action: 'approve',
      title: repository,
      details: `For ${email}`,
    }),
  ]);
});
