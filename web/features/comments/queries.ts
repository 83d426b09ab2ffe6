import { useQuery } from '@tanstack/react-query';
import { type CommentDraft, commentApi } from '#shared/contracts/comment.ts';
import type { Comment } from '#shared/domain/comments/comment.ts';
import { api } from '#web/api/client.ts';
import { useAction } from '#web/api/mutations.ts';
import { invalidate, keyOf } from '#web/api/queries.ts';
import { useSave } from '#web/api/save.ts';

const REFRESH_MS = 20_000;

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
    refetchInterval: REFRESH_MS,
  });

export function useCreateComment(pid: string, version?: number) {
  async function create(body: CommentDraft) {
    if (version === undefined) await api.call(commentApi.create, { params: { pid }, body });
    else
      await api.call(commentApi.createOnVersion, { params: { pid, version: String(version) }, body: [body] });
    // The text leaves the box only once it is in the thread.
    await invalidate(commentApi.list);
  }
  return useAction(create, { success: 'Comment Created', failure: 'Comment Creation Failed' }).mutateAsync;
}

export const useSaveComment = ({ target: pid, id }: Comment) =>
  useSave<Pick<Comment, 'text' | 'internal' | 'resolved'>, Comment>({
    async send(body) {
      const saved = await api.call(commentApi.update, { params: { pid, id }, body });
      await invalidate(commentApi.list);
      return saved;
    },
    labels: { text: 'Comment', internal: 'Internal', resolved: 'Resolved' },
    success: 'Comment Updated',
    failure: 'Comment Update Failed',
  });

export const useDeleteComment = ({ target: pid, id }: Comment) =>
  useAction(() => api.call(commentApi.delete, { params: { pid, id } }), {
    success: 'Comment Deleted',
    failure: 'Comment Deletion Failed',
    invalidates: [commentApi.list],
  });
