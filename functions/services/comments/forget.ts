import type { Host } from '#functions/integrations/host.ts';
import { activities, activitySince } from '#functions/store/activity.ts';
import { commentsOf } from '#functions/store/comments.ts';
import { commit, retrying, write } from '#functions/store/commit.ts';
import { allOf } from '#functions/store/entity.ts';
import { getPortal, portals } from '#functions/store/portal.ts';
import type { Activity } from '#shared/domain/activity/activity.ts';
import { truncate } from '#shared/domain/common/format.ts';

export const DELETED_COMMENT = 'Deleted comment';

export const titleOfComment = (text: string) => truncate(text, 80);

const blanked = (entry: Activity): Activity => ({
  ...entry,
  title: DELETED_COMMENT,
  details: null,
  changes: undefined,
});

/** Takes the words of deleted comments out of a project's or quote's log from `since` on, and out of its portal. */
export async function forgetDeletedComments(host: Host, pid: string, since = 0): Promise<void> {
  // The log is read first, so that a comment made meanwhile is never taken for a deleted one.
  const entries: Activity[] = [];
  for await (const { record } of activitySince(host, pid, since))
    if (record.type === 'comment' && !record.pushed) entries.push(record);
  const standing = async () => (await allOf(commentsOf(host, pid))).filter(({ deleted }) => !deleted);
  const comments = await standing();
  const ids = new Set(comments.map(({ id }) => id));

  // Format 1 did not say which comment an entry is about. Its words do, followed back through the edits.
  const titles = new Set(comments.map(({ text }) => titleOfComment(text)));
  const isStanding = ({ commentId, subtype, title, user, created, action }: Activity) => {
    if (commentId) return ids.has(commentId);
    if (!subtype) return action !== 'delete' && titles.has(title);
    return comments.some((reply) => reply.author === user && Math.abs(created - reply.created) < 30_000);
  };
  for (const entry of entries.reverse()) {
    if (isStanding(entry)) {
      const earlier = entry.changes?.find(({ field }) => field === 'text')?.prev;
      if (typeof earlier === 'string') titles.add(titleOfComment(earlier));
    } else if (entry.title !== DELETED_COMMENT) {
      await write(host, [activities.put(blanked(entry))]);
    }
  }

  await retrying(async () => {
    const portal = await getPortal(host, pid);
    if (portal.comments.length === 0) return;
    const present = new Set((await standing()).map(({ id }) => id));
    const kept = portal.comments.filter(({ id }) => present.has(id));
    if (kept.length < portal.comments.length)
      await commit(host, [portals.save({ ...portal, comments: kept, rev: portal.rev + 1 })]);
  });
}
