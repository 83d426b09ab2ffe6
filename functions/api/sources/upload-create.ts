import { randomUUID } from 'node:crypto';
import { handle } from '#functions/middleware/endpoint.ts';
import { write } from '#functions/store/commit.ts';
import { uploadKey, uploads } from '#functions/store/sources.ts';
import { uploadApi } from '#shared/contracts/source.ts';
import { formatBytes, limits } from '#shared/domain/common/limits.ts';
import { invalid, tooLarge } from '#shared/domain/common/refusal.ts';
import type { Upload } from '#shared/domain/sources/snapshot.ts';

export const handler = handle(uploadApi.create, async ({ host, user, engagement, params: { pid }, body }) => {
  const stranger = body.replaces?.find((sid) => !engagement.sources.some((source) => source.sid === sid));
  if (stranger) throw invalid(`replaces: ${stranger} is not one of the sources here`);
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
