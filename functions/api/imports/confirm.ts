import { handle } from '#functions/middleware/endpoint.ts';
import { commit, retrying } from '#functions/store/commit.ts';
import { advanced, getImport } from '#functions/store/imports.ts';
import { enqueue } from '#functions/store/outbox.ts';
import { importApi } from '#shared/contracts/import.ts';
import { conflict } from '#shared/domain/common/refusal.ts';

export const handler = handle(importApi.confirm, ({ host, user, params, body }) =>
  retrying(async () => {
    const record = await getImport(host, params);
    if (record.status === 'failed') throw conflict(`This import has failed. ${record.error}`);
    if (!record.preview) throw conflict(`${record.name} has not been read yet`);
    if (record.status !== 'ready') return record;
    const { next, saved } = advanced(record, { ...body, status: 'confirmed', creator: user.email });
    await commit(host, [saved, enqueue('imports', params)]);
    return next;
  }),
);
