import { authorizationUrlOf } from '#functions/integrations/oidc.ts';
import { handle } from '#functions/middleware/endpoint.ts';
import { authApi } from '#shared/contracts/auth.ts';

export const handler = handle(authApi.provider, async ({ host: { oidc } }) => ({
  oidc: oidc && { clientId: oidc.clientId, authorizationUrl: await authorizationUrlOf(oidc) },
}));
