import { handle } from '#functions/middleware/endpoint.ts';
import { credentialsOf } from '#functions/store/auth.ts';
import { tokenApi } from '#shared/contracts/auth.ts';

export const handler = handle(tokenApi.list, async ({ host, user }) =>
  (await credentialsOf(host, user.email))
    .filter(({ kind }) => kind === 'api')
    .sort((a, b) => b.created - a.created),
);
