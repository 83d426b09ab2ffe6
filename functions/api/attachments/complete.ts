import { handle } from '#functions/middleware/endpoint.ts';
import { afterEvidence } from '#functions/services/findings/review-again.ts';
import { logged } from '#functions/store/activity.ts';
import { attachmentKey, attachments, getAttachment } from '#functions/store/attachments.ts';
import { commit, retrying } from '#functions/store/commit.ts';
import { attachmentApi } from '#shared/contracts/attachment.ts';
import { type Attachment, contentTypeOf, SNIFFED_BYTES } from '#shared/domain/attachments/attachment.ts';
import { invalid } from '#shared/domain/common/refusal.ts';

export const handler = handle(attachmentApi.complete, ({ host, user, project, params }) =>
  retrying(async () => {
    const pending = await getAttachment(host, params);
    if (pending.status !== 'uploading') return pending;
    const key = attachmentKey(pending);
    const bytes = await host.blobs.get('uploads', key);
    if (bytes?.length !== pending.size)
      throw invalid(`The bytes of ${pending.name} have not arrived. PUT them to its URL first`);

    // An edit is stored over its original, which so leaves every text that shows it, published or not.
    const original = pending.replaces
      ? await getAttachment(host, { pid: pending.pid, id: pending.replaces })
      : undefined;
    const target = original
      ? { ...original, name: pending.name, size: pending.size, edited: Date.now() }
      : pending;
    await host.blobs.put('reports', attachmentKey(target), bytes);
    const contentType = contentTypeOf(bytes.subarray(0, SNIFFED_BYTES));
    const stored: Attachment = { ...target, contentType, status: 'stored', rev: target.rev + 1 };
    await commit(host, [
      { ...attachments.save(stored), afterCommit: () => host.blobs.delete('uploads', [key]) },
      ...(await afterEvidence(host, project, stored)),
      ...(original ? [attachments.remove(pending)] : []),
      logged({
        pid: stored.pid,
        fid: stored.fid,
        user: user.email,
        type: 'attachment',
        action: original ? 'update' : 'create',
        title: stored.name,
      }),
    ]);
    return stored;
  }),
);
