import type { Host } from '#functions/integrations/host.ts';
import { identify } from '#functions/integrations/oidc.ts';
import { handle } from '#functions/middleware/endpoint.ts';
import { startSession } from '#functions/services/auth/sessions.ts';
import { saveNewUser } from '#functions/services/people/new-user.ts';
import { findUser, getFirm, users } from '#functions/store/auth.ts';
import { retrying } from '#functions/store/commit.ts';
import { authApi } from '#shared/contracts/auth.ts';
import { notFound, unauthenticated } from '#shared/domain/common/refusal.ts';
import { isCompanyAddress, isPublicMail, userDefaults } from '#shared/domain/people/people.ts';

/** Short, since Assay doesn't hear when the provider closes someone's account. */
const SESSION_DAYS = 1;

/** Anyone on a domain of the company's own is staff. They start with no unit and no flags, and so see no project. */
async function accountOf(host: Host, { email, name }: { email: string; name?: string }) {
  const firm = await getFirm(host);
  if (!isCompanyAddress(email, firm.domains))
    throw unauthenticated(`${email} is not on a company domain. Sign in with your work account`);
  if (isPublicMail(email)) {
    const added = await users.get(host, { email });
    if (!added) throw unauthenticated(`${email} has no account. Ask an admin to add it`);
    return added;
  }
  const newcomer = { ...userDefaults, email, name: (name || email).slice(0, 100), rev: 1 };
  return (await findUser(host, firm, email)) ?? saveNewUser(host, firm, newcomer, email);
}

export const handler = handle(authApi.redeem, async ({ host, body }) => {
  if (!host.oidc) throw notFound('No sign-in provider is configured');
  const person = await identify(host.oidc, await host.secrets.get('sign-in', 'OIDC_CLIENT_SECRET'), body);
  return startSession(host, await retrying(() => accountOf(host, person)), SESSION_DAYS);
});
