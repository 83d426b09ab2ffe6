import { handle } from '#functions/middleware/endpoint.ts';
import { commentsAt } from '#functions/services/comments/comments.ts';
import { getVersion } from '#functions/store/reports.ts';
import { commentApi } from '#shared/contracts/comment.ts';

export const handler = handle(commentApi.listOnVersion, async ({ host, params, query }) => {
  const { version } = await getVersion(host, params.pid, params.version);
  return commentsAt(host, params.pid, query, version);
});
