import { randomUUID } from 'node:crypto';
import type { Host } from '#functions/integrations/host.ts';
import { chunksOf } from '#functions/store/chunks.ts';
import { MAX_WRITES, type Write, write } from '#functions/store/commit.ts';
import { weeks } from '#lib/demo/calendar.ts';
import { presentClients, seedClients } from '#lib/demo/clients.ts';
import { addressOf, type Staff } from '#lib/demo/people.ts';
import { userApi } from '#shared/contracts/people.ts';
import type { QuoteStatus } from '#shared/domain/quotes/quote-status.ts';
import { type Chance, chanceFrom } from './chance.ts';
import { LINES_A_DAY, pastQuote } from './deal.ts';
import { pastClients, products } from './material.ts';
import { on } from './past.ts';
import { pastProject } from './project.ts';

const colleagues = [
  { email: 'priya@example.com', name: 'Priya Nair', unit: 'Shield', capacity: 4 },
  { email: 'tomas@example.com', name: 'Tomas Novak', unit: 'CS', capacity: 4 },
];

interface Team {
  auditors: string[];
  unit: string;
  lines: [least: number, most: number];
  eye: number;
  /** The first of its past weeks, counted from this one, and the week that they end before. */
  past: [first: number, end: number];
  /** The week in which its next project starts, unless the rest of the demo gives it work. */
  next?: number;
}

/** Each team works through the year, one project after another. Tomas is new to auditing. */
const teams: Team[] = [
  {
    auditors: [addressOf('auditor'), addressOf('auditor2')],
    unit: 'CS',
    lines: [1800, 4200],
    eye: 0.92,
    past: [-48, -2],
  },
  {
    auditors: ['priya@example.com'],
    unit: 'Shield',
    lines: [900, 2400],
    eye: 0.95,
    past: [-47, -1],
    next: 1,
  },
  { auditors: ['tomas@example.com'], unit: 'CS', lines: [800, 1700], eye: 0.2, past: [-30, -1], next: 2 },
];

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

function wishesOf(chance: Chance) {
  const clients = [...Object.keys(pastClients), ...Object.keys(presentClients).slice(0, 2)];
  return chance.shuffled(
    clients.flatMap((client) =>
      products.map((product) => ({ ...product, client, name: `${client.split(' ')[0]} ${product.name}` })),
    ),
  );
}

/** A team's projects with the quotes that they came of, and the quotes that came to nothing. */
async function yearOf(
  host: Host,
  chance: Chance,
  wishes: ReturnType<typeof wishesOf>,
  team: Team,
): Promise<Write[]> {
  const {
    auditors,
    unit,
    lines,
    eye,
    past: [first, end],
    next,
  } = team;
  const writes: Write[] = [];

  /** No quote takes more than three weeks, so one asked for by then is settled today. */
  function requestIn(week: number) {
    const wish = wishes.pop();
    if (!wish) throw new Error('The demo has run out of project names');
    const created = on(weeks(Math.min(week, -3))[0], chance.between(0, 8));
    return { ...wish, auditors, unit, created, loc: Math.round(chance.between(...lines)) };
  }

  /** Returns how many weeks the project takes. */
  async function win(week: number, mostWeeks = 10): Promise<number> {
    const request = requestIn(week - 3);
    request.loc = Math.min(request.loc, mostWeeks * auditors.length * 470);
    const days = Math.round((request.loc / LINES_A_DAY) * chance.between(0.8, 1.3));
    const length = Math.ceil(days / auditors.length / 5);
    const won = pastQuote(chance, request, WON, {
      schedule: weeks(week, week + length - 1),
      convertedTo: randomUUID(),
    });
    writes.push(...won.writes, ...(await pastProject(host, chance, won.quote, { ...request, days, eye })));
    return length;
  }

  for (let week = first, missed = 0; week < end - 1; week += Math.round(chance.between(0, 1.6))) {
    if (chance.happens(0.7))
      writes.push(...pastQuote(chance, requestIn(week), NOT_WON[missed++ % NOT_WON.length] ?? []).writes);
    week += await win(week, end - week);
  }
  if (next) await win(next);
  return writes;
}

/**
 * Gives the demo firm a year of won and lost quotes and delivered audits. No endpoint can date a change,
 * so these go straight into the store, and are in the statistics only after a rebuild.
 */
export async function seedHistory(host: Host, staff: Staff): Promise<void> {
  for (const body of colleagues) await staff.admin.call(userApi.create, { body });
  await seedClients(staff, pastClients);
  const chance = chanceFrom(20_240);
  const wishes = wishesOf(chance);
  for (const team of teams) {
    // These rows span many projects, and each project's fence takes a place in the transaction too.
    for (const chunk of chunksOf(await yearOf(host, chance, wishes, team), MAX_WRITES / 2))
      await write(host, chunk);
  }
}
