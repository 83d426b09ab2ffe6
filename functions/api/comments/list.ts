import { handle } from '#functions/middleware/endpoint.ts';
import { commentsAt } from '#functions/services/comments/comments.ts';
import { commentApi } from '#shared/contracts/comment.ts';

export const handler = handle(commentApi.list, ({ host, params, query }) =>
  commentsAt(host, params.pid, query),
);
