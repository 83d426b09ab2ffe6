import { handle } from '#functions/middleware/endpoint.ts';
import { commentWrites } from '#functions/services/comments/comments.ts';
import { notify } from '#functions/services/notifications/notify.ts';
import { getComment } from '#functions/store/comments.ts';
import { commit, retrying } from '#functions/store/commit.ts';
import { commentApi } from '#shared/contracts/comment.ts';
import { commentFields, mentionsIn } from '#shared/domain/comments/comment.ts';
import { changesBetween, mergeEdits, revise } from '#shared/domain/common/merge.ts';
import { forbidden, invalid } from '#shared/domain/common/refusal.ts';
import { mentionNotice } from '#shared/domain/notifications/notices.ts';
import { isAmong } from '#shared/domain/people/people.ts';
import { peopleOn } from '#shared/domain/projects/engagement.ts';

export const handler = handle(commentApi.update, ({ host, user, engagement, params, body }) =>
  retrying(async () => {
    const before = await getComment(host, params.pid, params.id);
    const edits = mergeEdits(before, body, commentFields);
    if (Object.keys(edits).length === 0) return before;
    if (('text' in edits || 'internal' in edits) && (before.deleted || !isAmong(user, [before.author]))) {
      throw forbidden('Only its author may edit a comment');
    }
    if (edits.text?.trim() === '') throw invalid('text: Required');
    const mentions = edits.text ? mentionsIn(edits.text, peopleOn(engagement)) : before.mentions;
    const after = revise(before, { ...before, ...edits, mentions });
    await commit(host, [
      ...commentWrites(after, user, 'update', changesBetween(before, after)),
      ...notify(mentionNotice(engagement, [after], before.mentions)),
    ]);
    return after;
  }),
);
