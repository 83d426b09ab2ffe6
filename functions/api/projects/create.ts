import { randomUUID } from 'node:crypto';
import { handle } from '#functions/middleware/endpoint.ts';
import { channelSetUp } from '#functions/services/notifications/chat/channels.ts';
import { checkNewProject, commitProject } from '#functions/services/projects/change-project.ts';
import { startScope } from '#functions/services/sources/change-scope.ts';
import { withCheckedSources } from '#functions/services/sources/fetching/check-source.ts';
import { retrying } from '#functions/store/commit.ts';
import { getProject } from '#functions/store/projects.ts';
import { projectApi } from '#shared/contracts/project.ts';
import { beginProject } from '#shared/domain/projects/beginnings.ts';

export const handler = handle(
  projectApi.create,
  async ({ host, user, body: { slack, files = {}, ...given } }) => {
    const body = await withCheckedSources(host, user, given);
    const saved = await retrying(async () => {
      const project = beginProject({ pid: randomUUID(), ...body }, user);
      await checkNewProject(host, user, project);
      return commitProject(host, user, undefined, project, { also: channelSetUp(project, slack) });
    });
    return (await startScope(host, saved, files)) ? getProject(host, saved.pid) : saved;
  },
);
