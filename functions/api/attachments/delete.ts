import { handle } from '#functions/middleware/endpoint.ts';
import { afterEvidence } from '#functions/services/findings/review-again.ts';
import { logged } from '#functions/store/activity.ts';
import { attachments, eraseAttachment } from '#functions/store/attachments.ts';
import { retrying } from '#functions/store/commit.ts';
import { attachmentApi } from '#shared/contracts/attachment.ts';

export const handler = handle(attachmentApi.delete, ({ host, user, project, params }) =>
  retrying(async () => {
    const attachment = await attachments.get(host, params);
    if (!attachment) return;
    const { pid, fid, name } = attachment;
    await eraseAttachment(host, attachment, [
      ...(attachment.status === 'stored' ? await afterEvidence(host, project, attachment) : []),
      logged({ pid, fid, user: user.email, type: 'attachment', action: 'delete', title: name }),
    ]);
  }),
);
