import { randomUUID } from 'node:crypto';
import type { Host } from '#functions/integrations/host.ts';
import { logged } from '#functions/store/activity.ts';
import { clients, renaming } from '#functions/store/clients.ts';
import { commit } from '#functions/store/commit.ts';
import {
  aliasesAfter,
  type Client,
  type ClientFields,
  clientFields,
  identified,
} from '#shared/domain/clients/client.ts';
import { changesBetween, revise } from '#shared/domain/common/merge.ts';
import { invalid } from '#shared/domain/common/refusal.ts';
import type { Principal } from '#shared/domain/people/people.ts';

export const entryOf = ({ id, name }: Client, user: Principal, action: string) => ({
  user: user.email,
  type: 'client',
  action,
  title: name,
  clientId: id,
});

/** Commits `draft` as the revision after `before`, with its names and its activity entry. */
export async function commitClient(
  host: Host,
  user: Principal,
  before: Client | undefined,
  draft: Omit<Client, 'contacts'> & ClientFields,
): Promise<Client> {
  const settled = {
    ...draft,
    aliases: aliasesAfter(before, draft),
    contacts: identified(draft.contacts, before?.contacts ?? [], randomUUID),
  };
  if (!clientFields.shape.aliases.safeParse(settled.aliases).success)
    throw invalid('aliases: There is no room for the old name. Remove one of the others first');
  const changes = before && changesBetween(before, settled);
  if (before && changes?.length === 0) return before;

  const client = before ? revise(before, settled) : settled;
  await commit(host, [
    clients.save(client),
    ...(await renaming(host, before, client)),
    logged({ ...entryOf(client, user, before ? 'update' : 'create'), changes }),
  ]);
  return client;
}
