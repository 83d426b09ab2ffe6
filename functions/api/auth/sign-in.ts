import { handle } from '#functions/middleware/endpoint.ts';
import { checkPickerIsOpen, startSession } from '#functions/services/auth/sessions.ts';
import { findUser, getFirm } from '#functions/store/auth.ts';
import { authApi } from '#shared/contracts/auth.ts';
import { unauthenticated } from '#shared/domain/common/refusal.ts';

const SESSION_DAYS = 30;

export const handler = handle(authApi.signIn, async ({ host, body }) => {
  checkPickerIsOpen(host);
  const user = await findUser(host, await getFirm(host), body.email);
  if (!user) throw unauthenticated(`email: There is no user ${body.email}`);
  return startSession(host, user, SESSION_DAYS);
});
