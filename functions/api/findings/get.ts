import { handle } from '#functions/middleware/endpoint.ts';
import { getFinding } from '#functions/services/findings/change-finding.ts';
import { getDocument } from '#functions/services/findings/documents.ts';
import { present } from '#functions/services/findings/present-findings.ts';
import { findingApi, isDocumentKey } from '#shared/contracts/finding.ts';

export const handler = handle(findingApi.get, async ({ host, user, project, params: { pid, fid } }) =>
  isDocumentKey(fid)
    ? getDocument(host, pid, fid)
    : present(host, project, await getFinding(host, pid, fid), user),
);
