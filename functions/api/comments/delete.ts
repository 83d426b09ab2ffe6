import { handle } from '#functions/middleware/endpoint.ts';
import { commentEntry } from '#functions/services/comments/comments.ts';
import { forgetDeletedComments } from '#functions/services/comments/forget.ts';
import { comments, commentsOf, getComment } from '#functions/store/comments.ts';
import { commit, retrying } from '#functions/store/commit.ts';
import { allOf } from '#functions/store/entity.ts';
import { enqueue } from '#functions/store/outbox.ts';
import { commentApi } from '#shared/contracts/comment.ts';
import { revise } from '#shared/domain/common/merge.ts';
import { forbidden } from '#shared/domain/common/refusal.ts';
import { isAmong } from '#shared/domain/people/people.ts';

export const handler = handle(commentApi.delete, ({ host, user, params: { pid, id } }) =>
  retrying(async () => {
    const comment = await getComment(host, pid, id);
    if (!isAmong(user, [comment.author]) && !user.superadmin)
      throw forbidden('Only its author may delete a comment');
    const later = await allOf(() => commentsOf(host, pid)({ after: id }));
    const emptied = revise(comment, {
      ...comment,
      text: '',
      passage: undefined,
      suggestion: undefined,
      mentions: [],
      deleted: true,
    });
    const removal = later.some(({ parent }) => parent === id)
      ? comments.save(emptied)
      : comments.remove(comment);
    const since = comment.created;
    await commit(host, [
      removal,
      {
        ...commentEntry(comment, user, 'delete'),
        afterCommit: () => forgetDeletedComments(host, pid, since),
      },
      enqueue('batches', { work: 'comments', pid, since }),
    ]);
  }),
);
