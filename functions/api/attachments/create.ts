import { handle } from '#functions/middleware/endpoint.ts';
import { attachmentKey, attachments } from '#functions/store/attachments.ts';
import { write } from '#functions/store/commit.ts';
import { timeOrderedId } from '#functions/store/ids.ts';
import { attachmentApi } from '#shared/contracts/attachment.ts';
import type { Attachment } from '#shared/domain/attachments/attachment.ts';
import { formatBytes, limits } from '#shared/domain/common/limits.ts';
import { tooLarge } from '#shared/domain/common/refusal.ts';

export const handler = handle(attachmentApi.create, async ({ host, user, params: { pid }, body }) => {
  if (body.size > limits.attachmentBytes) {
    throw tooLarge(
      `size: ${body.name} is larger than the limit of ${formatBytes(limits.attachmentBytes)} for an attachment`,
    );
  }
  const attachment: Attachment = {
    ...body,
    pid,
    id: timeOrderedId(),
    contentType: '',
    status: 'uploading',
    creator: user.email,
    created: Date.now(),
    rev: 1,
  };
  const answer = {
    ...attachment,
    url: await host.blobs.uploadUrl('uploads', attachmentKey(attachment), body.size),
  };
  await write(host, [attachments.save(attachment)], answer);
  return answer;
});
