import type { Host } from '#functions/integrations/host.ts';
import type { Attachment } from '#shared/domain/attachments/attachment.ts';
import { notFound } from '#shared/domain/common/refusal.ts';
import { commit, type Write } from './commit.ts';
import { allOf, entity } from './entity.ts';
import { projectPartition } from './partitions.ts';

type AttachmentId = Pick<Attachment, 'pid' | 'id'>;

export const attachments = entity<Attachment, keyof AttachmentId>({
  table: 'projects-reports',
  key: ({ pid, id }) => ({ pk: projectPartition(pid), sk: `attachment#${id}` }),
});

/** Oldest first, whatever their status. */
export const attachmentsOf = (host: Host, pid: string) =>
  attachments.list(host, { pk: projectPartition(pid), prefix: 'attachment#' });

export async function getAttachment(host: Host, id: AttachmentId): Promise<Attachment> {
  const attachment = await attachments.get(host, id);
  if (!attachment) throw notFound('This project has no such attachment');
  return attachment;
}

/** In the `uploads` bucket while it arrives, then in `reports`, where no signed URL can overwrite it. */
export const attachmentKey = ({ pid, id }: AttachmentId) => `${pid}/attachments/${id}`;

/** The bytes go first, so that a crash leaves a row to delete again, and never a file that nothing names. */
export async function eraseAttachment(host: Host, attachment: Attachment, also: Write[] = []): Promise<void> {
  for (const bucket of ['reports', 'uploads'] as const)
    await host.blobs.delete(bucket, [attachmentKey(attachment)]);
  await commit(host, [{ ...attachments.remove(attachment), expect: attachment.rev }, ...also]);
}

/** Texts show attachments by id, so a project that copies texts gets its own copy of each under the same id. */
export async function copyAttachments(
  host: Host,
  base: string,
  pid: string,
  isWanted = (_id: string) => true,
): Promise<void> {
  const stored = (await allOf(attachmentsOf(host, base))).filter(
    ({ id, status }) => status === 'stored' && isWanted(id),
  );
  for (const attachment of stored) {
    const bytes = await host.blobs.get('reports', attachmentKey(attachment));
    if (bytes) await host.blobs.put('reports', attachmentKey({ ...attachment, pid }), bytes);
  }
  await attachments.addMissing(
    host,
    stored.map((attachment) => ({ ...attachment, pid, rev: 1 })),
  );
}
