import type { Host } from '#functions/integrations/host.ts';
import { firms, users } from '#functions/store/auth.ts';
import { write } from '#functions/store/commit.ts';
import { projects } from '#functions/store/projects.ts';
import { FIRST_ADMIN_VARIABLE } from '#shared/contracts/environment.ts';
import { email } from '#shared/domain/fields.ts';
import { defaultUnits } from '#shared/domain/firm.ts';
import { domainOf, userDefaults } from '#shared/domain/people.ts';
import { PRESET_PID } from '#shared/domain/project.ts';
import { newProject } from '#shared/domain/project-rules.ts';

/** Their domain becomes the company's. */
export function firstAdminIn(environment: NodeJS.ProcessEnv) {
  const { data } = email.safeParse(environment[FIRST_ADMIN_VARIABLE]);
  if (!data) throw new Error(`Set ${FIRST_ADMIN_VARIABLE} to the e-mail address of the first super-admin`);
  return { email: data, name: data };
}

/** Gives an empty store its firm, first super-admin and finding library. Says whether it had to. */
export async function setUpFirm(host: Host, admin: { email: string; name: string }): Promise<boolean> {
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
