import { handle } from '#functions/middleware/endpoint.ts';
import { syncDraft } from '#functions/services/live/drafts.ts';
import { draftApi } from '#shared/contracts/live.ts';

export const handler = handle(draftApi.sync, ({ host, project: { pid }, params: { subject }, body }) =>
  syncDraft(host, { pid, subject }, body.has),
);
