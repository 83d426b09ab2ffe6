import { handle } from '#functions/middleware/endpoint.ts';
import { changeFinding } from '#functions/services/findings/change-finding.ts';
import { findingApi } from '#shared/contracts/finding.ts';

export const handler = handle(findingApi.delete, (call) =>
  changeFinding(call, call.params.fid, { deleted: true }),
);
