import { handle } from '#functions/middleware/endpoint.ts';
import { changeScope } from '#functions/services/sources/change-scope.ts';
import { scopeApi } from '#shared/contracts/source.ts';

export const handler = handle(scopeApi.update, ({ host, user, engagement, body }) =>
  changeScope(host, user, engagement, body.files),
);
