import { handle } from '#functions/middleware/endpoint.ts';
import { commentWrites, newComment } from '#functions/services/comments/comments.ts';
import { notify } from '#functions/services/notifications/notify.ts';
import { answerNotices } from '#functions/services/portal/conversation.ts';
import { write } from '#functions/store/commit.ts';
import { getVersion } from '#functions/store/reports.ts';
import { commentApi } from '#shared/contracts/comment.ts';
import { mentionNotice } from '#shared/domain/notifications/notices.ts';

export const handler = handle(commentApi.createOnVersion, async (call) => {
  const { host, user, params, query, body } = call;
  const { version } = await getVersion(host, params.pid, params.version);
  const added = await Promise.all(
    body.map((draft) => newComment(call, { ...draft, location: draft.location || query.location }, version)),
  );
  await write(host, [
    ...added.flatMap((comment) => commentWrites(comment, user, 'create')),
    ...notify(mentionNotice(call.project, added)),
    ...(await answerNotices(host, call.project, added)),
  ]);
  return added;
});
