import { z } from 'zod';
import { email, line, listOf, requiredLine, rev, text } from '#shared/domain/common/fields.ts';
import { finderOf } from '#shared/domain/common/search-text.ts';
import { isAdmin, isWhitelisted } from '#shared/domain/people/access.ts';
import type { Principal } from '#shared/domain/people/people.ts';

export const contactFields = z.object({
  name: requiredLine(100),
  email,
  role: line(100).default(''),
  phone: line(40).default(''),
});

/** A person at a client. The id outlives a change of name or address. */
export const Contact = contactFields.extend({ id: z.string() });
export type Contact = z.infer<typeof Contact>;

const contacts = z
  .array(contactFields.extend({ id: line(100).optional() }))
  .max(100)
  .superRefine((people, context) => {
    for (const [index, person] of people.entries()) {
      if (people.findIndex((other) => other.email === person.email) < index)
        context.addIssue({
          code: 'custom',
          path: [index, 'email'],
          message: 'Another contact has this address',
        });
    }
  });

/** The fields that people edit. */
export const clientFields = z.object({
  name: requiredLine(200),
  /** Former names and other spellings. A project or quote that gives any of them belongs to this client. */
  aliases: listOf(requiredLine(200), 20),
  website: line(2000),
  hubspot: listOf(requiredLine(2000), 20),
  contacts,
  notes: text,
});
export type ClientFields = z.infer<typeof clientFields>;

export const Client = clientFields.extend({
  id: z.string(),
  contacts: z.array(Contact),
  creator: z.string(),
  created: z.int(),
  updated: z.int(),
  rev,
});
export type Client = z.infer<typeof Client>;

export const clientDefaults = { aliases: [], website: '', hubspot: [], contacts: [], notes: '' };

export const clientLabels: Record<keyof ClientFields, string> = {
  name: 'Name',
  aliases: 'Other Names',
  website: 'Website',
  hubspot: 'CRM',
  contacts: 'Contacts',
  notes: 'Notes',
};

/** Projects and quotes name their client in plain text. Two spellings with the same key are one client. */
export const clientKey = (name: string) => name.normalize('NFKC').toLowerCase().replace(/\s+/g, ' ').trim();

export const namesOf = ({ name, aliases }: Pick<Client, 'name' | 'aliases'>) => [name, ...aliases];

export const goesBy = (client: Pick<Client, 'name' | 'aliases'>, name: string) =>
  namesOf(client).map(clientKey).includes(clientKey(name));

/** A name that is refused as taken would tell someone with a whitelist who the firm's clients are. */
export const mayEditClients = (user: Principal) =>
  !isWhitelisted(user) && (user.bd || user.leadOf.length > 0 || user.headOf.length > 0 || isAdmin(user));

/** Gives each contact the id that it had: the one that it came with, or else that of the same address. */
export function identified(
  given: ClientFields['contacts'],
  known: Contact[],
  newId: () => string,
): Contact[] {
  const free = new Map(known.map((contact) => [contact.id, contact.email]));
  const take = (id = '') => (free.delete(id) ? id : undefined);
  const byId = given.map(({ id }) => take(id));
  const byAddress = (address: string) => take([...free].find(([, old]) => old === address)?.[0]);
  return given.map((contact, index) => ({
    ...contact,
    id: byId[index] ?? byAddress(contact.email) ?? newId(),
  }));
}

/** The other names, each once. A rename adds the old name, so that the client keeps its history. */
export function aliasesAfter(before: Client | undefined, after: Pick<Client, 'name' | 'aliases'>): string[] {
  const names = [...after.aliases, ...(before ? [before.name] : [])];
  const keys = [after.name, ...names].map(clientKey);
  return names.filter((name, index) => keys.indexOf(clientKey(name)) === index + 1);
}

/** Whether each word of `text` is in one of the client's names or contacts. */
export function isFoundBy(client: Pick<Client, 'name' | 'aliases' | 'contacts'>, text: string): boolean {
  return finderOf(text)(...namesOf(client), ...client.contacts.flatMap(({ name, email }) => [name, email]));
}
