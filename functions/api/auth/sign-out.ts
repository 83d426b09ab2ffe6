import { handle } from '#functions/middleware/endpoint.ts';
import { credentials } from '#functions/store/auth.ts';
import { write } from '#functions/store/commit.ts';
import { authApi } from '#shared/contracts/auth.ts';

export const handler = handle(authApi.signOut, async ({ host, credential }) => {
  if (credential.kind === 'session') await write(host, [credentials.remove(credential)]);
});
