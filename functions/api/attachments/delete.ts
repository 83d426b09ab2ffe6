import { handle } from '#functions/middleware/endpoint.ts';
import { logged } from '#functions/store/activity.ts';
import { attachments, getAttachment } from '#functions/store/attachments.ts';
import { commit, retrying } from '#functions/store/commit.ts';
import { attachmentApi } from '#shared/contracts/attachment.ts';

export const handler = handle(attachmentApi.delete, ({ host, user, params }) =>
  retrying(async () => {
    const attachment = await getAttachment(host, params);
    if (attachment.status !== 'stored') return;
    const { pid, fid, name, rev } = attachment;
    await commit(host, [
      attachments.save({ ...attachment, status: 'removed', rev: rev + 1 }),
      logged({ pid, fid, user: user.email, type: 'attachment', action: 'delete', title: name }),
    ]);
  }),
);
