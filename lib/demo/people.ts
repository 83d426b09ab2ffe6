import { authApi } from '#shared/contracts/auth.ts';
import { type Client, createClient } from '#shared/contracts/client.ts';
import { firmApi, userApi } from '#shared/contracts/people.ts';
import { keysOf } from '#shared/domain/common/fields.ts';
import { defaultUnits } from '#shared/domain/people/firm.ts';

const staff = {
  lead: { name: 'Lena Fischer', unit: 'CS', capacity: 3 },
  auditor: { name: 'Arun Patel', unit: 'CS' },
  auditor2: { name: 'Mei Tanaka', unit: 'CS' },
  reviewer: { name: 'Rosa Alvarez', reviewer: true },
  bd: { name: 'Ben Okafor', bd: true, capacity: 0 },
  outsider: { name: 'Olav Berg', unit: 'Shield' },
};

type DemoUser = keyof typeof staff | 'admin';

/** A signed-in client for each demo user. */
export type Staff = Record<DemoUser, Client>;

export const addressOf = (user: DemoUser) => `${user}@example.com`;

async function signIn(origin: string, user: DemoUser): Promise<Client> {
  const stranger = createClient({ baseUrl: origin, token: () => undefined });
  const { token } = await stranger.call(authApi.signIn, { body: { email: addressOf(user) } });
  return createClient({ baseUrl: origin, token: () => token });
}

export async function signInAll(origin: string): Promise<Staff> {
  const users = ['admin' as const, ...keysOf(staff)];
  return Object.fromEntries(await Promise.all(users.map(async (user) => [user, await signIn(origin, user)])));
}

/** Adds the demo firm's staff to a firm that has only its super-admin. */
export async function seedPeople(origin: string): Promise<void> {
  const admin = await signIn(origin, 'admin');
  for (const [user, details] of Object.entries(staff)) {
    await admin.call(userApi.create, { body: { ...details, email: `${user}@example.com` } });
  }
  const units = defaultUnits.map((unit) =>
    unit.name === 'CS' ? { ...unit, leads: [addressOf('lead')] } : unit,
  );
  const domains = ['example.com', 'example.org', 'example.io'];
  await admin.call(firmApi.update, { body: { name: 'Touchstone Security', domains, units } });
}
