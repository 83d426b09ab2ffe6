import { clientApi } from '#shared/contracts/clients.ts';
import { type Client, goesBy } from '#shared/domain/clients/client.ts';
import { useApiList } from './queries.ts';

const query = { fields: ['id', 'name', 'aliases', 'contacts', 'website', 'hubspot'], limit: 1000 };

/** Every client, without its notes. */
export const useClients = () => useApiList(clientApi.list, { query }, { staleTime: 60_000 });

/** Gives the client that a project's or quote's `client` text stands for, once the clients have loaded. */
export function useClientNamed(): (name: string) => Client | undefined {
  const { data = [] } = useClients();
  return (name) => data.find((client) => goesBy(client, name));
}
