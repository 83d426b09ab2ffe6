import { handle } from '#functions/middleware/endpoint.ts';
import { authApi } from '#shared/contracts/auth.ts';

export const handler = handle(authApi.me, async ({ user }) => user);
