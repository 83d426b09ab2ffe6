import type { Host } from '#functions/integrations/host.ts';
import { logged } from '#functions/store/activity.ts';
import { findUser, firms, getFirm, users } from '#functions/store/auth.ts';
import { commit, write } from '#functions/store/commit.ts';
import { projects } from '#functions/store/projects.ts';
import { FIRST_ADMIN_VARIABLE } from '#shared/contracts/environment.ts';
import { email } from '#shared/domain/common/fields.ts';
import { changesBetween } from '#shared/domain/common/merge.ts';
import { defaultUnits } from '#shared/domain/people/firm.ts';
import { domainOf, userDefaults } from '#shared/domain/people/people.ts';
import { PRESET_PID } from '#shared/domain/projects/project.ts';
import { newProject } from '#shared/domain/projects/project-rules.ts';

export interface Admin {
  email: string;
  name: string;
}

/** Their domain becomes the company's. */
export function firstAdminIn(environment: NodeJS.ProcessEnv): Admin {
  const { data } = email.safeParse(environment[FIRST_ADMIN_VARIABLE]);
  if (!data) throw new Error(`Set ${FIRST_ADMIN_VARIABLE} to the e-mail address of the first super-admin`);
  return { email: data, name: data };
}

/** Gives an empty store its firm, first super-admin and finding library. Says whether it had to. */
export async function setUpFirm(host: Host, admin: Admin): Promise<boolean> {
  if (await firms.get(host, {})) return false;
  await write(host, [
    firms.save({
      name: 'Assay',
      domains: [domainOf(admin.email)],
      units: defaultUnits,
      pausedChecks: [],
      rev: 1,
    }),
    users.save({ ...userDefaults, ...admin, superadmin: true, capacity: 0, rev: 1 }),
    projects.save(newProject({ pid: PRESET_PID, name: 'Finding library', kind: 'template' }, admin.email)),
  ]);
  return true;
}

/**
 * Lets the configured first admin into a firm that doesn't know them: after a mistyped address, a restore, or a move
 * from the picker to a provider. Someone whom it knows stays as they are, so a founder who left is not brought back.
 */
export async function admitFirstAdmin(host: Host, admin: Admin): Promise<void> {
  const before = await getFirm(host);
  if (await findUser(host, before, admin.email)) return;
  const domains = [...new Set([...before.domains, domainOf(admin.email)])];
  const firm = { ...before, domains, rev: before.rev + 1 };
  // On the added domain, they may be someone whom the firm has under another.
  const known = (await findUser(host, firm, admin.email)) ?? {
    ...userDefaults,
    ...admin,
    capacity: 0,
    rev: 0,
  };
  const user = { ...known, superadmin: true, rev: known.rev + 1 };
  const changes = changesBetween(known, user);
  await commit(host, [
    firms.save(firm),
    users.save(user),
    logged({ user: user.email, type: 'user', action: 'update', title: user.email, changes }),
  ]);
}
