import type { Host } from '#functions/integrations/host.ts';
import { logged } from '#functions/store/activity.ts';
import { comments, commentsOf, getComment } from '#functions/store/comments.ts';
import type { Write } from '#functions/store/commit.ts';
import { timeOrderedId } from '#functions/store/ids.ts';
import type { CommentDraft } from '#shared/contracts/comment.ts';
import type { ListQuery } from '#shared/contracts/paging.ts';
import type { FieldChange } from '#shared/domain/activity.ts';
import { type Comment, mentionsIn } from '#shared/domain/comment.ts';
import { truncate } from '#shared/domain/format.ts';
import type { Principal } from '#shared/domain/people.ts';
import { type Project, peopleOf } from '#shared/domain/project.ts';
import { pageOf } from './paging.ts';

interface Commenter {
  host: Host;
  user: Principal;
  project: Project;
}

export const commentEntry = (comment: Comment, user: Principal, action: string, changes?: FieldChange[]) =>
  logged({
    pid: comment.target,
    user: user.email,
    type: 'comment',
    action,
    title: truncate(comment.text, 80),
    changes,
  });

export const commentWrites: (...entry: Parameters<typeof commentEntry>) => Write[] = (comment, ...rest) => [
  comments.save(comment),
  commentEntry(comment, ...rest),
];

/** A reply joins its thread: the same place, one level deep, and internal if the thread is. */
export async function newComment(
  { host, user, project }: Commenter,
  draft: CommentDraft,
  version?: number,
): Promise<Comment> {
  const thread = draft.parent ? await getComment(host, project.pid, draft.parent) : undefined;
  const now = Date.now();
  return {
    target: project.pid,
    id: timeOrderedId(now),
    location: thread?.location ?? draft.location ?? '',
    version: thread ? thread.version : version,
    parent: thread && (thread.parent ?? thread.id),
    author: user.email,
    text: draft.text,
    mentions: mentionsIn(draft.text, peopleOf(project)),
    resolved: false,
    internal: Boolean(thread?.internal || draft.internal),
    created: now,
    updated: now,
    rev: 1,
  };
}

/** The comments on one version, or with no `version`, those on the project itself. */
export const commentsAt = (
  host: Host,
  pid: string,
  query: ListQuery & { location?: string },
  version?: number,
) =>
  pageOf(commentsOf(host, pid), query, {
    show: (comment) =>
      comment.version === version && comment.location === (query.location ?? comment.location)
        ? comment
        : undefined,
  });
