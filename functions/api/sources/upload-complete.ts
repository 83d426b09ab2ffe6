import { handle } from '#functions/middleware/endpoint.ts';
import { commit, retrying } from '#functions/store/commit.ts';
import { enqueue } from '#functions/store/outbox.ts';
import { getUpload, uploadKey, uploads } from '#functions/store/sources.ts';
import { uploadApi } from '#shared/contracts/source.ts';
import { invalid } from '#shared/domain/common/refusal.ts';
import type { Upload } from '#shared/domain/sources/snapshot.ts';

export const handler = handle(uploadApi.complete, ({ host, params }) =>
  retrying(async () => {
    const upload = await getUpload(host, params);
    if (upload.status !== 'uploading') return upload;
    if ((await host.blobs.size('uploads', uploadKey(upload))) !== upload.size) {
      throw invalid(
        `The ${upload.size} bytes of ${upload.name} have not arrived. PUT them to the upload's URL first`,
      );
    }
    const requested: Upload = { ...upload, status: 'requested', rev: upload.rev + 1 };
    await commit(host, [
      uploads.save(requested),
      enqueue('sources', { pid: upload.pid, uploadId: upload.id }),
    ]);
    return requested;
  }),
);
