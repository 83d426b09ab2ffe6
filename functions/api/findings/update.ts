import { handle } from '#functions/middleware/endpoint.ts';
import { changeFinding } from '#functions/services/findings/change-finding.ts';
import { saveDocument } from '#functions/services/findings/documents.ts';
import { findingApi, isDocumentKey } from '#shared/contracts/finding.ts';

export const handler = handle(findingApi.update, (call) => {
  const { host, user, params, body } = call;
  return isDocumentKey(params.fid)
    ? saveDocument(host, { ...params, user: user.email, body, mode: 'update' })
    : changeFinding(call, params.fid, body);
});
