import { handle } from '#functions/middleware/endpoint.ts';
import { checkPickerIsOpen } from '#functions/services/auth/sessions.ts';
import { allUsers, getFirm } from '#functions/store/auth.ts';
import { authApi } from '#shared/contracts/auth.ts';
import { principalOf } from '#shared/domain/people/firm.ts';
import { isLockedOut, type Principal } from '#shared/domain/people/people.ts';

function roleOf(user: Principal): string {
  if (user.superadmin) return 'Super-admin';
  if (user.admin) return 'Admin';
  if (user.headOf.length > 0) return 'Head';
  if (user.leadOf.length > 0) return 'Lead';
  if (user.reviewer) return 'Reviewer';
  return user.bd ? 'Business development' : 'Auditor';
}

export const handler = handle(authApi.pickerUsers, async ({ host }) => {
  checkPickerIsOpen(host);
  const [firm, users] = await Promise.all([getFirm(host), allUsers(host)]);
  return users
    .filter((user) => !isLockedOut(user))
    .map((user) => ({ ...user, role: roleOf(principalOf(user, firm)) }));
});
