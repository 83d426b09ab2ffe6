import type { Host } from '#functions/integrations/host.ts';
import { findUsers, getFirm } from '#functions/store/auth.ts';
import { getProjects } from '#functions/store/projects.ts';
import { quotes } from '#functions/store/quotes.ts';
import type { About } from '#shared/domain/notifications/delivery.ts';
import { principalOf } from '#shared/domain/people/firm.ts';
import { isCompanyAddress, isLockedOut, type Principal, userDefaults } from '#shared/domain/people/people.ts';
import type { Engagement } from '#shared/domain/projects/engagement.ts';

export async function findAbout(host: Host, { type, id }: About): Promise<Engagement | undefined> {
  return type === 'quote' ? quotes.get(host, { qid: id }) : (await getProjects(host, [id]))[0];
}

/**
 * Says who each address is, or undefined for strangers and the locked out. A colleague who has no account
 * yet counts as one with no special rights.
 */
export async function staffAt(host: Host, addresses: readonly string[]) {
  const firm = await getFirm(host);
  const userAt = await findUsers(host, firm, addresses.filter(Boolean));
  function personAt(email: string): Principal | undefined {
    const newcomer = { ...userDefaults, email, name: email, rev: 1 };
    const user = userAt(email) ?? (isCompanyAddress(email, firm.domains) ? newcomer : undefined);
    return user && !isLockedOut(user) ? principalOf(user, firm) : undefined;
  }
  return { firm, personAt };
}
