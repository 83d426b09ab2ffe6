import type { Host } from '#functions/integrations/host.ts';
import { forgetDeletedComments } from '#functions/services/comments/forget.ts';
import { activities, activityOfProject } from '#functions/store/activity.ts';
import { attachmentsOf, eraseAttachment } from '#functions/store/attachments.ts';
import { write } from '#functions/store/commit.ts';
import { allOf } from '#functions/store/entity.ts';
import { lists, projectsOn } from '#functions/store/project-lists.ts';
import { quotesOn } from '#functions/store/quotes.ts';
import { PRESET_PID } from '#shared/domain/projects/project.ts';

/** Format 1 kept the words of deleted comments, the bytes of deleted attachments, and a fork's name in the other's log. */
export async function eraseLeftovers(host: Host): Promise<void> {
  for await (const { record } of quotesOn(host, [lists.all])()) await forgetDeletedComments(host, record.qid);

  const pids = (await allOf(projectsOn(host, [lists.all]))).map(({ pid }) => pid);
  for (const pid of [PRESET_PID, ...pids]) {
    await forgetDeletedComments(host, pid);
    for (const attachment of await allOf(attachmentsOf(host, pid)))
      if (attachment.status === 'removed') await eraseAttachment(host, attachment);
    for await (const { record: entry } of activityOfProject(host, pid)()) {
      const [named] = (entry.action === 'fork' && entry.details?.match(/^Forked (from|to) /)) || [];
      if (named && !entry.pushed && !entry.otherPid)
        await write(host, [activities.put({ ...entry, details: `${named}another project` })]);
    }
  }
}
