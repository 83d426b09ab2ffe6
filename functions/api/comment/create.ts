import { handle } from '#functions/middleware/endpoint.ts';
import { commentWrites, newComment } from '#functions/services/comments.ts';
import { write } from '#functions/store/commit.ts';
import { commentApi } from '#shared/contracts/comment.ts';

export const handler = handle(commentApi.create, async (call) => {
  const comment = await newComment(call, call.body);
  await write(call.host, commentWrites(comment, call.user, 'create'));
  return comment;
});
