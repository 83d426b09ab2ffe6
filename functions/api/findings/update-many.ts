import { handle } from '#functions/middleware/endpoint.ts';
import { changeFindings } from '#functions/services/findings/change-finding.ts';
import { findingApi } from '#shared/contracts/finding.ts';

export const handler = handle(findingApi.updateMany, (call) => changeFindings(call, call.body));
