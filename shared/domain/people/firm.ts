import { z } from 'zod';
import { email, listOf, requiredLine, rev } from '#shared/domain/common/fields.ts';
import { Holiday } from '#shared/domain/overview/days-off.ts';
import { AddedChain } from '#shared/domain/sources/chains.ts';
import { CodeHost } from '#shared/domain/sources/repository.ts';
import { addressesOf, isAmong, type Principal, type User } from './people.ts';

export const Unit = z.object({
  name: requiredLine(60),
  head: email.nullable(),
  leads: listOf(email, 50),
});
export type Unit = z.infer<typeof Unit>;

const domain = z.string().trim().toLowerCase().regex(z.regexes.domain, 'Not a domain, such as example.com');

const hasDistinctNames = (units: Unit[]) =>
  new Set(units.map((unit) => unit.name.toLowerCase())).size === units.length;

export const firmFields = z.object({
  name: requiredLine(100),
  /** The company's e-mail domains. The same local part on any of them is the same person. */
  domains: listOf(domain, 10).refine((domains) => domains.length > 0, 'Name at least one domain'),
  units: z.array(Unit).max(50).refine(hasDistinctNames, 'Two units have the same name'),
  /** Checks that no longer start by themselves when sources change. */
  pausedChecks: listOf(requiredLine(60)),
  /** Days without a change or a comment, after which an undecided quote is archived. */
  staleQuoteDays: z.int().min(1).max(3650).optional(),
  /** Lines that an auditor covers in a day, until enough delivered projects say otherwise. */
  linesPerDay: z.int().min(1).max(100_000).optional(),
  holidays: z.array(Holiday).max(100).optional(),
  /** Self-hosted GitHub and GitLab servers. Beside the public services, only these are ever called. */
  codeHosts: z.array(CodeHost).max(20).optional(),
  addedChains: z.array(AddedChain).max(100).optional(),
});

/** The firm's settings: one record, which admins edit. */
export const Firm = firmFields.extend({ rev });
export type Firm = z.infer<typeof Firm>;

export const defaultUnits: Unit[] = ['CS', 'Shield', 'Suzhou', 'Waterdrop'].map((name) => ({
  name,
  head: null,
  leads: [],
}));

export function principalOf(user: User, firm: Firm): Principal {
  const addresses = addressesOf(user.email, firm.domains);
  const unitsWhere = (people: (unit: Unit) => string[]) =>
    firm.units.filter((unit) => isAmong({ addresses }, people(unit))).map((unit) => unit.name);
  return {
    ...user,
    addresses,
    leadOf: unitsWhere((unit) => unit.leads),
    headOf: unitsWhere((unit) => (unit.head ? [unit.head] : [])),
  };
}

/** Who answers for a project: its units' leads, or failing those their heads, or its auditors. */
export function responsibleFor(
  { bu, assignees }: { bu: string[]; assignees: string[] },
  { units }: Firm,
): string[] {
  const own = units.filter(({ name }) => bu.length === 0 || bu.includes(name));
  const circles = [own.flatMap(({ leads }) => leads), own.flatMap(({ head }) => head ?? []), assignees];
  return circles.find((people) => people.length > 0) ?? [];
}
