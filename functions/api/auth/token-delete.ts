import { handle } from '#functions/middleware/endpoint.ts';
import { logged } from '#functions/store/activity.ts';
import { credentials } from '#functions/store/auth.ts';
import { write } from '#functions/store/commit.ts';
import { tokenApi } from '#shared/contracts/auth.ts';
import { notFound } from '#shared/domain/common/refusal.ts';

export const handler = handle(tokenApi.delete, async ({ host, user, params: { id } }) => {
  const token = await credentials.get(host, { email: user.email, id });
  if (token?.kind !== 'api') throw notFound('You have no such token');
  await write(host, [
    credentials.remove(token),
    logged({ user: user.email, type: 'token', action: 'delete', title: token.name }),
  ]);
});
