import { handle } from '#functions/middleware/endpoint.ts';
import { proofDownload } from '#functions/services/pocs/download.ts';
import { seenByClient } from '#functions/services/portal/conversation.ts';
import { portalApi } from '#shared/contracts/portal.ts';

export const handler = handle(portalApi.proofs, async ({ host, project }) =>
  proofDownload(host, project, (await seenByClient(host, project.pid)).findings),
);
