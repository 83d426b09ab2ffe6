import { z } from 'zod';
import {
  calendarDate,
  dateRange,
  email,
  keysOf,
  line,
  link,
  listOf,
  requiredLine,
  rev,
  text,
} from '#shared/domain/common/fields.ts';
import { limits } from '#shared/domain/common/limits.ts';
import { SubscriptionLevel } from '#shared/domain/notifications/subscription.ts';
import { optionOf, ProjectType } from '#shared/domain/projects/project-options.ts';
import { Source, withSelection } from '#shared/domain/sources/source.ts';
import { QuoteStatus, quoteStatuses } from './quote-status.ts';

const lineCount = z.int().min(0).max(1e9);
const days = z.number().min(0).max(10_000);

/** Days of one auditor's work. Either end may still be open. */
export const Estimation = z
  .object({ min: days.nullish(), max: days.nullish() })
  .refine(({ min, max }) => (min ?? 0) <= (max ?? Number.POSITIVE_INFINITY), 'min is above max');
export type Estimation = z.infer<typeof Estimation>;

/** The fields that people edit. */
export const quoteFields = z.object({
  name: requiredLine(200),
  client: line(200),
  type: ProjectType,
  status: QuoteStatus,
  requestor: email,
  assignees: listOf(email, limits.peoplePerRole),
  /** What the client pointed to. A link that names code which Assay can fetch also joins `sources`. */
  repository: listOf(link, 50),
  sources: listOf(Source, limits.sourcesPerProject).overwrite(withSelection),
  hubspot: listOf(requiredLine(2000), 20),
  paid: z.boolean(),
  bsc: z.boolean(),
  erc20: z.boolean(),
  schedule: dateRange,
  deadline: calendarDate.nullable(),
  tags: listOf(optionOf('tags')),
  /** Known code that the project builds on, and how many of its lines come from there. */
  bases: listOf(z.object({ base: requiredLine(), loc: lineCount.nullish() }), 100),
  /** Code lines in scope. It follows the scope, and can be typed in while there is no code to count. */
  loc: lineCount,
  /** All the code lines that were counted in the selected sources. */
  cloc: lineCount,
  estimation: Estimation.nullable(),
  auditorCount: z.int().min(0).max(100).nullable(),
  price: z.number().min(0).max(1e12).nullable(),
  currency: z
    .string()
    .trim()
    .toUpperCase()
    .regex(/^[A-Z]{3,5}$/, 'Not a currency code, such as USD'),
  /** Who found it doable. Filled in when the quote is first accepted. */
  acceptedBy: line(254),
  notes: text,
  subscriptions: z.record(email, SubscriptionLevel),
});
export type QuoteFields = z.infer<typeof quoteFields>;

export const Quote = quoteFields.extend({
  qid: z.string(),
  creator: z.string(),
  /** Business units, derived from the quoters, or else the requestor. */
  bu: z.array(z.string()),
  /** When it first reached each status. They have their own map, since `paid` and `converted` are flags. */
  stamps: z.partialRecord(z.enum(keysOf(quoteStatuses)), z.int()),
  converted: z.boolean(),
  /** The project that it became. */
  convertedTo: z.string().optional(),
  /** The qids of the quotes that it replaces. */
  requotes: z.array(z.string()),
  /** The quote that carries its deal on, and the status that this one had until then. */
  requotedBy: z.string().optional(),
  replacedAs: z.enum(keysOf(quoteStatuses)).optional(),
  /** What came of each `repository` link: the source that it gave, or why it gave none. */
  intake: z.array(z.object({ url: z.string(), sid: z.string().optional(), problem: z.string().optional() })),
  channelId: z.string().optional(),
  threadTs: z.string().optional(),
  /** When someone last changed it or commented on it. */
  attended: z.int(),
  /** When its people were warned that it would be archived. Attending to it clears this. */
  warned: z.int().optional(),
  created: z.int(),
  updated: z.int(),
  rev,
});
export type Quote = z.infer<typeof Quote>;

export const quoteDefaults: Omit<QuoteFields, 'name' | 'requestor'> = {
  client: '',
  type: 'audit',
  status: 'to-quote',
  assignees: [],
  repository: [],
  sources: [],
  hubspot: [],
  paid: false,
  bsc: false,
  erc20: false,
  schedule: [],
  deadline: null,
  tags: [],
  bases: [],
  loc: 0,
  cloc: 0,
  estimation: null,
  auditorCount: null,
  price: null,
  currency: 'USD',
  acceptedBy: '',
  notes: '',
  subscriptions: {},
};

export const quoteLabels: Record<keyof QuoteFields, string> = {
  name: 'Project Name',
  client: 'Client',
  type: 'Type',
  requestor: 'Requestor',
  repository: 'Repository',
  sources: 'Sources',
  hubspot: 'CRM',
  paid: 'Paid',
  bsc: 'BSC',
  erc20: 'ERC20',
  schedule: 'Schedule',
  deadline: 'To Quote By',
  assignees: 'Quoter',
  tags: 'Category',
  bases: 'Base Projects',
  loc: 'Project LoC',
  cloc: 'Scanned LoC',
  estimation: 'Estimation',
  status: 'Status',
  acceptedBy: 'Accepted By',
  notes: 'Notes',
  auditorCount: 'Auditor Count',
  price: 'Price',
  currency: 'Currency',
  subscriptions: 'Subscriptions',
};

/** The requestor and the quoters. */
export const peopleOfQuote = (quote: Pick<Quote, 'requestor' | 'assignees'>) => [
  ...new Set([quote.requestor, ...quote.assignees]),
];

export function formatEstimation(estimation: Estimation | null | undefined): string {
  const [min, max] = [estimation?.min ?? estimation?.max, estimation?.max ?? estimation?.min];
  return typeof min === 'number' ? `${min} ~ ${max} day(s)` : 'TBD';
}
