import type { Host } from '#functions/integrations/host.ts';
import { findUsers, getFirm } from '#functions/store/auth.ts';
import { getProjects } from '#functions/store/projects.ts';
import { may } from '#shared/domain/access.ts';
import type { About } from '#shared/domain/delivery.ts';
import { principalOf } from '#shared/domain/firm.ts';
import { isCompanyAddress, isLockedOut, type Principal, userDefaults } from '#shared/domain/people.ts';
import type { Project } from '#shared/domain/project.ts';

export const findAbout = async (host: Host, { id }: About) => (await getProjects(host, [id]))[0];

export const maySee = (user: Principal, item: Project) => may(user, 'view', item);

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
