import { handle } from '#functions/middleware/endpoint.ts';
import { seenByClient } from '#functions/services/portal/conversation.ts';
import { checkHasNoOriginals } from '#functions/services/reports/evidence.ts';
import { attached, exported } from '#functions/services/reports/report-files.ts';
import { getVersion } from '#functions/store/reports.ts';
import { portalApi } from '#shared/contracts/portal.ts';
import { attachmentUrl } from '#shared/domain/attachments/attachment.ts';
import { notFound } from '#shared/domain/common/refusal.ts';

export const handler = handle(portalApi.file, async ({ host, project: { pid }, query }) => {
  const { version, format = 'pdf', attachment } = query;
  const { versions, comments, ...others } = await seenByClient(host, pid);
  if (version && versions.some((published) => published.version === version)) {
    const header = await getVersion(host, pid, version);
    await checkHasNoOriginals(host, header);
    return exported(host, header, format);
  }

  // What the client wrote can't open anything.
  const texts = JSON.stringify([others, comments.filter(({ fromClient }) => !fromClient)]);
  const isEvidence = [...others.findings, ...versions].some(({ evidence }) =>
    evidence?.some(({ id }) => id === attachment),
  );
  if (attachment && (isEvidence || texts.includes(attachmentUrl(attachment))))
    return attached(host, { pid, id: attachment });
  throw notFound('No such file is published');
});
