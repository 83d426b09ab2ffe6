import { type CommentDraft, commentApi } from '#shared/contracts/comment.ts';
import { findingApi } from '#shared/contracts/finding.ts';
import { reportApi } from '#shared/contracts/report.ts';
import type { Comment } from '#shared/domain/comments/comment.ts';
import { api } from '#web/api/client.ts';
import { useAction } from '#web/api/mutations.ts';
import { invalidate } from '#web/api/queries.ts';
import { useSave } from '#web/api/save.ts';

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

export const useAcceptSuggestion = ({ target: pid, id }: Comment) =>
  useAction(() => api.call(commentApi.accept, { params: { pid, id } }), {
    success: 'Suggestion Accepted',
    failure: 'Suggestion Not Accepted',
    invalidates: [commentApi.list, findingApi.list, reportApi.get],
  });
