import { handle } from '#functions/middleware/endpoint.ts';
import { attachmentKey, getAttachment } from '#functions/store/attachments.ts';
import { attachmentApi } from '#shared/contracts/attachment.ts';

export const handler = handle(attachmentApi.download, async ({ host, params }) => {
  const { status, name, contentType } = await getAttachment(host, params);
  if (status === 'uploading') return 'not-ready';
  return {
    url: await host.blobs.downloadUrl('reports', attachmentKey(params), { filename: name, contentType }),
  };
});
