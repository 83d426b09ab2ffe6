import { handle } from '#functions/middleware/endpoint.ts';
import { commit, retrying } from '#functions/store/commit.ts';
import { advanced, getImport, importKeys } from '#functions/store/imports.ts';
import { enqueue } from '#functions/store/outbox.ts';
import { importApi } from '#shared/contracts/import.ts';
import { invalid } from '#shared/domain/common/refusal.ts';

export const handler = handle(importApi.read, ({ host, params }) =>
  retrying(async () => {
    const record = await getImport(host, params);
    if (record.status !== 'uploading') return record;
    if ((await host.blobs.size('uploads', importKeys(record).file)) !== record.size)
      throw invalid(`${record.name} has not arrived. PUT it to the import's URL first`);
    const { next, saved } = advanced(record, { status: 'reading' });
    await commit(host, [saved, enqueue('imports', params)]);
    return next;
  }),
);
