import { forbidden, invalid } from '#shared/domain/common/refusal.ts';
import type { Firm } from './firm.ts';
import { domainOf, isCompanyAddress, type Principal, samePerson, type User } from './people.ts';

/** Refuses changes to a user that `admin` may not make. `edits` holds only fields that differ. */
export function checkUserEdits(
  admin: Principal,
  firm: Firm,
  user: Pick<User, 'email' | 'superadmin'>,
  edits: Partial<User>,
) {
  if (!admin.superadmin && ('admin' in edits || 'superadmin' in edits))
    throw forbidden('admin: Only a super-admin makes admins');
  if (!admin.superadmin && user.superadmin) throw forbidden('Only a super-admin may change a super-admin');
  // So the firm always keeps a super-admin who can sign in.
  const locksOut = edits.disabled || edits.superadmin === false || (edits.denied && !admin.superadmin);
  if (user.email === admin.email && locksOut) {
    throw invalid(
      `${edits.disabled ? 'disabled' : edits.denied ? 'denied' : 'superadmin'}: You can't lock yourself out. Ask another admin`,
    );
  }
  if (edits.unit && !firm.units.some(({ name }) => name === edits.unit))
    throw invalid(`unit: There is no unit "${edits.unit}"`);
}

export interface UnitRename {
  from: string;
  to: string;
}

/** A unit is renamed when a new name takes the place of one that has gone, in a list of the same length. */
export function unitRenames({ units: before }: Firm, { units: after }: Firm): UnitRename[] {
  const isIn = (units: Firm['units'], name: string) => units.some((unit) => unit.name === name);
  return before.flatMap(({ name: from }, index) => {
    const to = before.length === after.length && after[index]?.name;
    return to && !isIn(after, from) && !isIn(before, to) ? { from, to } : [];
  });
}

/** Refuses settings that would strand a roster, name a stranger, or make two accounts one person. */
export function checkFirmFitsUsers({ units, domains }: Firm, users: readonly User[]): void {
  const accountsOf = (address: string) => users.filter(({ email }) => samePerson(address, email, domains));
  for (const { email, unit, disabled } of users) {
    const twin = accountsOf(email).find((other) => other.email !== email);
    if (twin) throw invalid(`domains: ${email} and ${twin.email} would be the same person`);
    if (!disabled && !isCompanyAddress(email, domains))
      throw invalid(`domains: ${email} still signs in on ${domainOf(email)}`);
    if (!disabled && unit && !units.some(({ name }) => name === unit)) {
      throw invalid(`units: ${email} is still on the roster of ${unit}. Move its people first`);
    }
  }
  const stranger = units
    .flatMap(({ head, leads }) => (head ? [head, ...leads] : leads))
    .find((address) => accountsOf(address).length === 0);
  if (stranger) throw invalid(`units: There is no user ${stranger}`);
}
