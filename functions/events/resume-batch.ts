import type { Host } from '#functions/integrations/host.ts';
import { consume } from '#functions/middleware/worker.ts';
import { forgetDeletedComments } from '#functions/services/comments/forget.ts';
import { finishBatches } from '#functions/services/findings/add-findings.ts';
import { finishFork } from '#functions/services/projects/fork.ts';
import { purgeProject } from '#functions/services/projects/purge.ts';
import { projectWrites } from '#functions/services/projects/save-project.ts';
import { eraseRemainsOf } from '#functions/services/sources/erase-source.ts';
import { commit, retrying } from '#functions/store/commit.ts';
import { lists, projectsOn } from '#functions/store/project-lists.ts';
import { getProjects } from '#functions/store/projects.ts';
import { workers } from '#shared/contracts/workers.ts';

/** Saving a project derives its units afresh, and writes nothing when they are the same. */
async function deriveUnits(host: Host, email: string): Promise<void> {
  for await (const { record } of projectsOn(host, [lists.person(email)])()) {
    await retrying(async () => {
      const [project] = await getProjects(host, [record.pid]);
      const cause = { user: 'assay', details: `${email} changed unit` };
      if (project) await commit(host, (await projectWrites(host, project, project, cause)).writes);
    });
  }
}

const projectWork = { findings: finishBatches, fork: finishFork, purge: purgeProject };

export const handler = consume(workers.resumeBatch, {
  work(host, message) {
    if (message.work === 'units') return deriveUnits(host, message.email);
    if (message.work === 'comments') return forgetDeletedComments(host, message.pid, message.since);
    if (message.work === 'source') return eraseRemainsOf(host, message.pid, message.root);
    return projectWork[message.work](host, message.pid);
  },
});
