import type { Host } from '#functions/integrations/host.ts';
import type { Comment } from '#shared/domain/comments/comment.ts';
import { notFound } from '#shared/domain/common/refusal.ts';
import { entity } from './entity.ts';
import { projectPartition } from './partitions.ts';

export const comments = entity<Comment, 'target' | 'id'>({
  table: 'comments',
  key: ({ target, id }) => ({ pk: projectPartition(target), sk: id }),
});

/** Oldest first. */
export const commentsOf = (host: Host, target: string) =>
  comments.list(host, { pk: projectPartition(target) });

export async function getComment(host: Host, target: string, id: string): Promise<Comment> {
  const comment = await comments.get(host, { target, id });
  if (!comment) throw notFound('This project has no such comment');
  return comment;
}
