import { randomUUID } from 'node:crypto';
import { handle } from '#functions/middleware/endpoint.ts';
import { write } from '#functions/store/commit.ts';
import { uploadKey, uploads } from '#functions/store/sources.ts';
import { uploadApi } from '#shared/contracts/source.ts';
import { formatBytes, limits } from '#shared/domain/common/limits.ts';
import { tooLarge } from '#shared/domain/common/refusal.ts';
import type { Upload } from '#shared/domain/sources/snapshot.ts';

export const handler = handle(uploadApi.create, async ({ host, user, params: { pid }, body }) => {
  if (body.size > limits.packedSourceBytes) {
    throw tooLarge(
      `size: ${body.name} is larger than the limit of ${formatBytes(limits.packedSourceBytes)} for an upload`,
    );
  }
  const upload: Upload = {
    ...body,
    pid,
    id: randomUUID(),
    creator: user.email,
    status: 'uploading',
    created: Date.now(),
    rev: 1,
  };
  const answer = { ...upload, url: await host.blobs.uploadUrl('uploads', uploadKey(upload), upload.size) };
  await write(host, [uploads.save(upload)], answer);
  return answer;
});
