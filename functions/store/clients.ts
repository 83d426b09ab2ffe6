import type { Host } from '#functions/integrations/host.ts';
import { type Client, clientKey, namesOf } from '#shared/domain/clients/client.ts';
import { limits } from '#shared/domain/common/limits.ts';
import { conflict, notFound } from '#shared/domain/common/refusal.ts';
import type { Write } from './commit.ts';
import { entity } from './entity.ts';
import { hashOf } from './rows.ts';

export const clients = entity<Client, 'id'>({
  table: 'clients',
  key: ({ id }) => ({ pk: 'clients', sk: id }),
  maxBytes: limits.recordBytes,
});

/** Oldest first. */
export const allClients = (host: Host) => clients.list(host, { pk: 'clients' });

export async function getClient(host: Host, id: string): Promise<Client> {
  const client = await clients.get(host, { id });
  if (!client) throw notFound('Client Unknown');
  return client;
}

/** A name belongs to one client. */
const claims = entity<{ name: string; id: string; rev: number }, 'name'>({
  table: 'clients',
  key: ({ name }) => ({ pk: 'names', sk: hashOf(clientKey(name)) }),
});

/** The client that a project's or quote's `client` text stands for, if there is one. */
export async function clientNamed(host: Host, name: string): Promise<Client | undefined> {
  const claim = await claims.get(host, { name });
  return claim && clients.get(host, claim);
}

/** Claims the names that a client has gained, and frees those that it has lost. Call it inside `retrying`. */
export async function renaming(
  host: Host,
  before: Client | undefined,
  after: Client | undefined,
): Promise<Write[]> {
  const only = (one?: Client, other?: Client) => {
    const shared = other ? namesOf(other).map(clientKey) : [];
    return (one ? namesOf(one) : []).filter((name) => !shared.includes(clientKey(name)));
  };
  const gained = only(after, before).map((name) => ({ name, id: after?.id ?? '', rev: 1 }));
  const [taken] = await claims.getMany(host, gained);
  if (taken) {
    const field = clientKey(taken.name) === clientKey(after?.name ?? '') ? 'name' : 'aliases';
    throw conflict(`${field}: Another client already goes by "${taken.name}"`);
  }
  return [...gained.map(claims.save), ...only(before, after).map((name) => claims.remove({ name }))];
}
