import { handle } from '#functions/middleware/endpoint.ts';
import { seenByClient } from '#functions/services/portal/conversation.ts';
import { attached, exported } from '#functions/services/reports/report-files.ts';
import { getVersion } from '#functions/store/reports.ts';
import { portalApi } from '#shared/contracts/portal.ts';
import { attachmentUrl } from '#shared/domain/attachments/attachment.ts';
import { notFound } from '#shared/domain/common/refusal.ts';

export const handler = handle(portalApi.file, async ({ host, project: { pid }, query }) => {
  const { version, format = 'pdf', attachment } = query;
  const { versions, comments, ...others } = await seenByClient(host, pid);
  if (version && versions.some((published) => published.version === version))
    return exported(host, await getVersion(host, pid, version), format);

  // What the client wrote can't open anything.
  const texts = JSON.stringify([others, comments.filter(({ fromClient }) => !fromClient)]);
  if (attachment && texts.includes(attachmentUrl(attachment))) return attached(host, { pid, id: attachment });
  throw notFound('No such file is published');
});
