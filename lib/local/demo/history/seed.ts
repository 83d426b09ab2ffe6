import { randomUUID } from 'node:crypto';
import type { Host } from '#functions/integrations/host.ts';
import { chunksOf } from '#functions/store/chunks.ts';
import { MAX_WRITES, type Write, write } from '#functions/store/commit.ts';
import { weeks } from '#lib/local/demo/calendar.ts';
import { presentClients, seedClients } from '#lib/local/demo/clients.ts';
import { addressOf, type Staff } from '#lib/local/demo/people.ts';
import { userApi } from '#shared/contracts/people.ts';
import { statsApi } from '#shared/contracts/stats.ts';
import type { QuoteStatus } from '#shared/domain/quote-status.ts';
import { addDays } from '#shared/domain/workload.ts';
import { chanceFrom } from './chance.ts';
import { pastQuote } from './deal.ts';
import { pastClients, products } from './material.ts';
import { on } from './past.ts';
import { pastProject } from './project.ts';

const colleagues = [
  { email: 'priya@example.com', name: 'Priya Nair', unit: 'Shield', capacity: 4 },
  { email: 'tomas@example.com', name: 'Tomas Novak', unit: 'CS', capacity: 4 },
];

/** Each team works through the year, one project after another. Tomas is new to auditing. */
const teams = [
  {
    auditors: [addressOf('auditor'), addressOf('auditor2')],
    unit: 'CS',
    lines: [1800, 4200],
    eye: 0.92,
    since: -48,
  },
  { auditors: ['priya@example.com'], unit: 'Shield', lines: [900, 2400], eye: 0.95, since: -47 },
  { auditors: ['tomas@example.com'], unit: 'CS', lines: [800, 1700], eye: 0.2, since: -30 },
] as const;

const WON: QuoteStatus[] = ['doable', 'signed', 'paid', 'onboarded', 'converted'];

/** In turn, how the other requests ended. */
const NOT_WON: QuoteStatus[][] = [
  ['doable', 'lost'],
  ['undoable', 'inactive'],
  ['doable', 'lost'],
  ['doable', 'inactive'],
  ['unclear', 'doable', 'lost'],
  ['doable', 'signed', 'inactive'],
];

/**
 * Gives the demo firm a year of won and lost quotes and delivered audits. No endpoint can date a change,
 * so these go straight into the store, and the statistics are then rebuilt from them like any others.
 */
export async function seedHistory(host: Host, staff: Staff): Promise<void> {
  for (const body of colleagues) await staff.admin.call(userApi.create, { body });
  await seedClients(staff, pastClients);

  const chance = chanceFrom(20_240);
  const clients = [...Object.keys(pastClients), ...Object.keys(presentClients).slice(0, 2)];
  const wishes = chance.shuffled(
    clients.flatMap((client) =>
      products.map((product) => ({ ...product, client, name: `${client.split(' ')[0]} ${product.name}` })),
    ),
  );
  const writes: Write[] = [];
  let missed = 0;
  for (const {
    auditors: [...auditors],
    unit,
    lines,
    eye,
    since,
  } of teams) {
    const requestOn = (day: string) => {
      const wish = wishes.pop();
      if (!wish) throw new Error('The demo has run out of project names');
      return {
        ...wish,
        auditors,
        unit,
        loc: Math.round(chance.between(lines[0], lines[1])),
        created: on(day, chance.between(0, 8)),
      };
    };
    for (let week = since as number; week < -5; ) {
      const [monday] = weeks(week);
      const request = requestOn(addDays(monday, -21));
      const days = Math.round((request.loc / 125) * chance.between(0.8, 1.3));
      const length = Math.ceil(days / auditors.length / 5);
      if (week + length > -2) break;
      const won = pastQuote(chance, request, WON, {
        schedule: weeks(week, week + length - 1),
        convertedTo: randomUUID(),
      });
      writes.push(...won.writes, ...(await pastProject(host, chance, won.quote, { ...request, days, eye })));
      if (chance.happens(0.75))
        writes.push(
          ...pastQuote(chance, requestOn(addDays(monday, 2)), NOT_WON[missed++ % NOT_WON.length] ?? [])
            .writes,
        );
      week += length + Math.round(chance.between(0, 1.6));
    }
  }
  for (const chunk of chunksOf(writes, MAX_WRITES)) await write(host, chunk);
  await staff.admin.call(statsApi.rebuild);
}
