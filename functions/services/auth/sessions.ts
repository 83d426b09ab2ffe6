import type { Host } from '#functions/integrations/host.ts';
import { credentials, credentialsOf, signIns } from '#functions/store/auth.ts';
import { MAX_WRITES, write } from '#functions/store/commit.ts';
import { forbidden, unauthenticated } from '#shared/domain/common/refusal.ts';
import { isLockedOut, type User } from '#shared/domain/people/people.ts';
import { hasExpired, issueCredential, LOCKED_OUT } from './credentials.ts';

/** Signs `user` in for `days`, and clears away their sessions that have run out. */
export async function startSession(host: Host, user: User, days: number) {
  if (isLockedOut(user)) throw unauthenticated(LOCKED_OUT);
  const { credential, token } = issueCredential(user.email, 'session', 'Session', days);
  const ended = (await credentialsOf(host, user.email)).filter(
    (old) => old.kind === 'session' && hasExpired(old),
  );
  await write(
    host,
    [
      credentials.put({ ...credential, picked: host.hasPicker }),
      signIns.put({ email: user.email, time: credential.created }),
      ...ended.map(credentials.remove),
    ].slice(0, MAX_WRITES),
  );
  return { token };
}

/** The picker has no passwords, so it closes as soon as there is a real way in. */
export function checkPickerIsOpen({ hasPicker }: Host): void {
  if (!hasPicker) throw forbidden("Sign in with the firm's provider");
}
