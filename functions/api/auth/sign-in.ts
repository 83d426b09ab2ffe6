import { handle } from '#functions/middleware/endpoint.ts';
import { hasExpired, issueCredential, LOCKED_OUT } from '#functions/services/credentials.ts';
import { credentials, credentialsOf, findUser, getFirm } from '#functions/store/auth.ts';
import { MAX_WRITES, write } from '#functions/store/commit.ts';
import { authApi } from '#shared/contracts/auth.ts';
import { isLockedOut } from '#shared/domain/people.ts';
import { unauthenticated } from '#shared/domain/refusal.ts';

const SESSION_DAYS = 30;

export const handler = handle(authApi.signIn, async ({ host, body }) => {
  const user = await findUser(host, await getFirm(host), body.email);
  if (!user) throw unauthenticated(`email: There is no user ${body.email}`);
  if (isLockedOut(user)) throw unauthenticated(LOCKED_OUT);

  const { credential, token } = issueCredential(user.email, 'session', 'Session', SESSION_DAYS);
  const ended = (await credentialsOf(host, user.email)).filter(
    (old) => old.kind === 'session' && hasExpired(old),
  );
  await write(host, [credentials.put(credential), ...ended.map(credentials.remove)].slice(0, MAX_WRITES));
  return { token };
});
