import type { Host } from '#functions/integrations/host.ts';
import { findUsers, getFirm } from '#functions/store/auth.ts';
import { commentsOf } from '#functions/store/comments.ts';
import type { Write } from '#functions/store/commit.ts';
import { allOf } from '#functions/store/entity.ts';
import { getPortal } from '#functions/store/portal.ts';
import type { Comment } from '#shared/domain/comments/comment.ts';
import { truncate } from '#shared/domain/common/format.ts';
import {
  conversationIn,
  isPublishedPlace,
  outward,
  PortalComment,
  type Published,
  replacing,
} from '#shared/domain/portal/portal.ts';
import { type Engagement, isQuote } from '#shared/domain/projects/engagement.ts';
import { tellContacts } from './publish.ts';

export const shownAs = (comment: Comment, author: string) =>
  PortalComment.parse({ ...comment, author, fromClient: comment.contact !== undefined });

export async function forClient(host: Host, comments: Comment[]): Promise<PortalComment[]> {
  const firm = await getFirm(host);
  const userAt = await findUsers(
    host,
    firm,
    comments.map(({ author }) => author),
  );
  return comments.map((comment) =>
    shownAs(comment, comment.contact ?? userAt(comment.author)?.name ?? firm.name),
  );
}

/** All that is published, with the conversation. Comments read as they do now; those since internal or gone are left out. */
export async function seenByClient(host: Host, pid: string): Promise<Published> {
  const [portal, all] = await Promise.all([getPortal(host, pid), allOf(commentsOf(host, pid))]);
  const mayLeave = new Map(outward(all).map(({ id, text }) => [id, text]));
  const published = portal.comments.flatMap((comment) => {
    const text = mayLeave.get(comment.id);
    return text === undefined ? [] : { ...comment, text };
  });
  const comments = replacing(published, await forClient(host, conversationIn(all)), ({ id }) => id)
    .filter((comment) => isPublishedPlace(portal, comment))
    .sort((a, b) => a.id.localeCompare(b.id));
  return { ...portal, comments };
}

/** Tells a thread's contacts of the staff's answers among `added`, which aren't stored yet. */
export async function answerNotices(host: Host, item: Engagement, added: Comment[]): Promise<Write[]> {
  if (isQuote(item) || !added.some(({ parent }) => parent)) return [];
  const conversation = conversationIn([...(await allOf(commentsOf(host, item.pid))), ...added]);
  const portal = await getPortal(host, item.pid);
  const answers = added.filter(
    (comment) => conversation.includes(comment) && isPublishedPlace(portal, comment),
  );
  if (answers.length === 0) return [];
  const asked = conversation.filter(
    ({ id, parent = id, contact }) => contact && answers.some((answer) => answer.parent === parent),
  );
  const text = answers.map((answer) => truncate(answer.text, 1000)).join('\n\n');
  return tellContacts(
    host,
    item,
    { subject: `An answer on "${item.name}"`, text },
    asked.map(({ author }) => author),
  );
}
