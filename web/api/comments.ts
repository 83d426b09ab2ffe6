import { useQuery } from '@tanstack/react-query';
import { commentApi } from '#shared/contracts/comment.ts';
import type { Comment } from '#shared/domain/comments/comment.ts';
import { api } from './client.ts';
import { keyOf } from './queries.ts';

/** A deleted comment stays only as a part of a thread. */
function withoutEmptyThreads(comments: Comment[]) {
  const answered = new Set(comments.map(({ parent }) => parent));
  return comments.filter(({ id, parent, deleted }) => !deleted || parent || answered.has(id));
}

/** All the comments on a report version, or with no `version`, on the project and its findings. */
export const useComments = (pid: string, version?: number) =>
  useQuery({
    queryKey: keyOf(commentApi.list, { params: { pid }, version }),
    queryFn: ({ signal }) =>
      version === undefined
        ? api.all(commentApi.list, { params: { pid }, signal })
        : api.all(commentApi.listOnVersion, { params: { pid, version: String(version) }, signal }),
    select: withoutEmptyThreads,
  });
