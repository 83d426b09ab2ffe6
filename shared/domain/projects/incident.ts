import { z } from 'zod';
import {
  email,
  keysOf,
  line,
  listOf,
  oneOf,
  requiredLine,
  text,
  timestamp,
} from '#shared/domain/common/fields.ts';

export const incidentStages = {
  'case-created': { label: 'Case Created' },
  'check-completed': { label: 'Check Completed' },
  reviewed: { label: 'Reviewed' },
  finished: { label: 'Finished' },
} as const;
export type IncidentStage = keyof typeof incidentStages;

/** How many stages `to` lies after `from`; negative when it lies before. */
export const stageDistance = (from: IncidentStage, to: IncidentStage) =>
  keysOf(incidentStages).indexOf(to) - keysOf(incidentStages).indexOf(from);

/** The chains on which an incident's transactions and addresses can be linked. */
export const incidentChains = {
  ethereum: 'https://etherscan.io',
  bsc: 'https://bscscan.com',
  polygon: 'https://polygonscan.com',
  arbitrum: 'https://arbiscan.io',
  optimism: 'https://optimistic.etherscan.io',
  avax: 'https://snowscan.xyz',
} as const;

const chain = oneOf(keysOf(incidentChains), { eth: 'ethereum', binance: 'bsc', avalanche: 'avax' });

const hex = (digits: number) =>
  z
    .string()
    .trim()
    .toLowerCase()
    .regex(new RegExp(`^0x[0-9a-f]{${digits}}$`), `Expected 0x and ${digits} hexadecimal digits`);

export const Transaction = z.object({ chain, hash: hex(64), note: line(1000).optional() });
export type Transaction = z.infer<typeof Transaction>;

export const Address = z.object({ chain, address: hex(40), note: line(1000).optional() });
export type Address = z.infer<typeof Address>;

export const explorerUrl = (item: Transaction | Address) =>
  `${incidentChains[item.chain]}/${'hash' in item ? `tx/${item.hash}` : `address/${item.address}`}`;

/** One movement of funds. `from` and `to` are addresses, or names such as "Attacker". */
export const Flow = z.object({
  from: requiredLine(200),
  to: requiredLine(200),
  amount: z.number().min(0),
  asset: requiredLine(40),
  note: line(1000).optional(),
});
export type Flow = z.infer<typeof Flow>;

/** A block's timestamp counts seconds. Read as milliseconds, it would fall in January 1970. */
const isNotInSeconds = (time: number) => time > 1e11;

export const incidentFields = z.object({
  stage: oneOf(keysOf(incidentStages)),
  transactions: z.array(Transaction).max(500),
  addresses: z.array(Address).max(500),
  loss: z.object({ amount: z.number().min(0), currency: requiredLine(20) }).nullable(),
  /** Shown in UTC, oldest first. */
  timeline: z
    .array(
      z.object({
        time: timestamp.refine(isNotInSeconds, 'Expected milliseconds, but this looks like seconds'),
        event: text.min(1, 'Required'),
      }),
    )
    .max(500)
    .overwrite((events) => events.toSorted((a, b) => a.time - b.time)),
  /** In the order in which they happened. */
  flows: z.array(Flow).max(500),
  /** The audit of the code that was attacked. */
  relatedPid: line(100),
  /** The incident's main finding. */
  /** Colleagues who were asked in, to link the project that they answer for. They may open and edit the incident. */
  consulted: listOf(email, 50),
  incidentFid: line(100),
});

const typeOfTag = new Map([
  ['RugPull', 'rug_pull'],
  ['PastExploit', 'past_exploit'],
]);

export const incidentTypesOf = (tags: readonly string[]) => tags.flatMap((tag) => typeOfTag.get(tag) ?? []);
