import type { Host } from '#functions/integrations/host.ts';
import type { ApiToken } from '#shared/contracts/auth.ts';
import type { Firm } from '#shared/domain/people/firm.ts';
import { addressesOf, type User } from '#shared/domain/people/people.ts';
import { allOf, entity } from './entity.ts';

export const firms = entity<Firm>({ table: 'auth', key: () => ({ pk: 'firm', sk: 'settings' }) });

export async function getFirm(host: Host): Promise<Firm> {
  const firm = await firms.get(host, {});
  if (!firm) throw new Error('This installation has no firm record: it was never set up');
  return firm;
}

export const users = entity<User, 'email'>({
  table: 'auth',
  key: ({ email }) => ({ pk: 'users', sk: email }),
});

export const allUsers = (host: Host) => allOf(users.list(host, { pk: 'users' }));

/** Looks people up under each of their company addresses. */
export async function findUsers(host: Host, firm: Firm, addresses: readonly string[]) {
  const aliasesOf = (address: string) => addressesOf(address, firm.domains);
  const found = await users.getMany(
    host,
    addresses.flatMap(aliasesOf).map((email) => ({ email })),
  );
  const byEmail = new Map(found.map((user) => [user.email, user]));
  return (address: string): User | undefined =>
    aliasesOf(address).flatMap((alias) => byEmail.get(alias) ?? [])[0];
}

export const findUser = async (host: Host, firm: Firm, address: string) =>
  (await findUsers(host, firm, [address]))(address);

/** A personal API token or a session. Only a hash of its secret is kept. */
export interface Credential extends ApiToken {
  email: string;
  kind: 'api' | 'session';
  secretHash: string;
  /** A session that the picker gave. It holds only where the picker is open. */
  picked?: boolean;
}

export const credentials = entity<Credential, 'email' | 'id'>({
  table: 'auth',
  key: ({ email, id }) => ({ pk: `tokens#${email}`, sk: id }),
});

export const credentialsOf = (host: Host, email: string) =>
  allOf(credentials.list(host, { pk: `tokens#${email}` }));

/** When each person last signed in. It is no part of the user, whose `rev` an admin's form holds. */
export const signIns = entity<{ email: string; time: number }, 'email'>({
  table: 'auth',
  key: ({ email }) => ({ pk: 'sign-ins', sk: email }),
});
