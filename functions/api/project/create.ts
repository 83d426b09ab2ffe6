import { randomUUID } from 'node:crypto';
import { handle } from '#functions/middleware/endpoint.ts';
import { checkNewProject, commitProject } from '#functions/services/change-project.ts';
import { channelSetUp } from '#functions/services/chat/channels.ts';
import { type Checked, withCheckedSources } from '#functions/services/fetching/check-source.ts';
import { retrying } from '#functions/store/commit.ts';
import { type ProjectCreate, projectApi } from '#shared/contracts/project.ts';
import type { Principal } from '#shared/domain/people.ts';
import { newProject } from '#shared/domain/project-rules.ts';
import { forbidden } from '#shared/domain/refusal.ts';

/** Clients stamp a new project with their own clock, which is no claim about the past. */
const CLOCK_SLACK_MS = 86_400_000;

/** A new project starts now, at the beginning. Only a super-admin brings one in with a past. */
function withAllowedHistory(
  { created, pending, status, stage, ...details }: Checked<ProjectCreate>,
  user: Principal,
) {
  const isBackdated = created !== undefined && Math.abs(Date.now() - created) > CLOCK_SLACK_MS;
  if (!user.superadmin && (isBackdated || pending)) {
    throw forbidden(`${isBackdated ? 'created' : 'pending'}: Only a super-admin may set this`);
  }
  if (!user.superadmin || created === undefined) return { ...details, pending };
  return { ...details, created, pending, stage, status: status ?? 'scheduled' };
}

export const handler = handle(projectApi.create, async ({ host, user, body: { slack, ...given } }) => {
  const body = await withCheckedSources(host, user, given);
  return retrying(async () => {
    const project = newProject({ pid: randomUUID(), ...withAllowedHistory(body, user) }, user.email);
    await checkNewProject(host, user, project);
    return commitProject(host, user, undefined, project, { also: channelSetUp(project, slack) });
  });
});
