import { randomUUID } from 'node:crypto';
import { handle } from '#functions/middleware/endpoint.ts';
import { write } from '#functions/store/commit.ts';
import { importKeys, imports } from '#functions/store/imports.ts';
import { importApi } from '#shared/contracts/import.ts';
import { checkImportSize, type Import } from '#shared/domain/imports/import.ts';

export const handler = handle(importApi.create, async ({ host, user, params: { pid }, body }) => {
  checkImportSize(body.size);
  const record: Import = {
    ...body,
    pid,
    id: randomUUID(),
    status: 'uploading',
    creator: user.email,
    created: Date.now(),
    rev: 1,
  };
  const answer = {
    ...record,
    url: await host.blobs.uploadUrl('uploads', importKeys(record).file, record.size),
  };
  await write(host, [imports.save(record)], answer);
  return answer;
});
