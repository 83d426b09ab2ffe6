import { clientApi } from '#shared/contracts/clients.ts';
import type { Staff } from './people.ts';

/** Each client's contacts, as "name, role". The first word of its name makes its domain. */
export type DemoClients = Record<string, string[]>;

export const presentClients: DemoClients = {
  'Harbor Labs': ['Nora Lindqvist, CTO', 'Daniel Mensah, Lead engineer'],
  'Lantern Network': ['Yusuf Demir, Head of security', 'Clara Voss, Operations'],
  'Quill Foundation': ['Ines Carvalho, Director'],
  'Meridian Pay': ['Sam Whitaker, VP of engineering'],
  'Tidepool Finance': ['Hana Kim, Founder'],
};

export async function seedClients({ bd }: Staff, clients: DemoClients): Promise<void> {
  const firstWord = (text: string) => text.split(' ')[0]?.toLowerCase();
  for (const [name, people] of Object.entries(clients)) {
    const domain = `${firstWord(name)}.example`;
    const contacts = people.map((person) => {
      const [name = '', role = ''] = person.split(', ');
      return { name, role, email: `${firstWord(name)}@${domain}`, phone: '' };
    });
    const hubspot = [`https://crm.example.com/companies/${firstWord(name)}`];
    await bd.call(clientApi.create, { body: { name, contacts, hubspot, website: `https://${domain}` } });
  }
}
