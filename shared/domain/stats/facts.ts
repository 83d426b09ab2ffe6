import { keysOf } from '#shared/domain/common/fields.ts';
import { invalidReasons, isReported, type StoredFinding } from '#shared/domain/findings/finding.ts';
import type { Project } from '#shared/domain/projects/project.ts';
import type { Quote } from '#shared/domain/quotes/quote.ts';
import { groupOf, isQuoteClosed, type QuoteStatus } from '#shared/domain/quotes/quote-status.ts';

/** YYYY-MM of a calendar date, or in UTC of a timestamp, so that no host or viewer sees another month. */
export const monthOf = (when: number | string) =>
  (typeof when === 'number' ? new Date(when).toISOString() : when).slice(0, 7);

export const funnelStages = {
  requested: 'Requested',
  quoted: 'Quoted',
  signed: 'Signed',
  paid: 'Paid',
  converted: 'Converted',
} as const;

/** A quote that had one of these statuses has passed all the stages before it too. */
const reachedBy: QuoteStatus[][] = [[], ['doable'], ['signed'], ['paid'], ['converted']];

/** What the statistics keep of a quote. Like all facts, it holds no name and no text. */
export interface DealFacts {
  qid: string;
  units: string[];
  requested: string;
  /** The furthest of `funnelStages` that it reached, from 0. */
  stage: number;
  /** From the request to the first answer, doable or not. */
  daysToQuote?: number;
  outcome?: { result: 'won' | 'lost'; month: string };
  price: number | null;
  currency: string;
}

function firstOf({ stamps }: Quote, wanted: (status: QuoteStatus) => boolean): number | undefined {
  const times = keysOf(stamps as Record<QuoteStatus, number>).flatMap(
    (status) => (wanted(status) && stamps[status]) || [],
  );
  return times.length > 0 ? Math.min(...times) : undefined;
}

const isSettled = (status: QuoteStatus) => groupOf(status) === 'Settled';

/** None for a quote that a requote archived: its successor is the same deal. */
export function dealFactsOf(quote: Quote): DealFacts | undefined {
  const { qid, status, stamps, created, price, currency } = quote;
  if (status === 'archived' && quote.requotedBy) return undefined;
  const signed = firstOf(quote, isSettled) ?? (isSettled(status) ? created : undefined);
  const answered = firstOf(quote, (stamped) => groupOf(stamped) === 'Quoted');
  const reached = reachedBy.findLastIndex((statuses) =>
    statuses.some((one) => one === status || stamps[one]),
  );
  const stage = Math.max(reached, signed ? (quote.paid ? 3 : 2) : 0);
  // Only an offer can be lost: a request that the firm never quoted for is neither.
  const outcome: DealFacts['outcome'] = isSettled(status)
    ? { result: 'won', month: monthOf(signed ?? created) }
    : isQuoteClosed(status) && stage > 0
      ? { result: 'lost', month: monthOf(stamps[status] ?? created) }
      : undefined;
  const daysToQuote = answered && Math.max(answered - created, 0) / 86_400_000;
  return { qid, units: quote.bu, requested: monthOf(created), stage, daysToQuote, outcome, price, currency };
}

/** Counts of findings. A key is a dimension, a month, a detail and a name, joined by spaces. */
export type Tally = Record<string, number>;

type Dimension = 'severity' | 'category' | 'check' | 'author';

const [DUPLICATE] = invalidReasons;

function keysFor(finding: StoredFinding): string[] {
  const { origin, triage, severity, deleted } = finding;
  const key = (dimension: Dimension, name: string, detail = '') =>
    [dimension, monthOf(finding.created), detail, name].join(' ');
  const isTool = origin.type === 'tool';
  // To raise what another has raised already is no mistake.
  const isRepeat =
    triage?.status === 'invalid' && (finding.duplicateOf || triage.reasons?.includes(DUPLICATE));
  const raised =
    isTool && triage && !deleted && !isRepeat ? [key('check', origin.toolId ?? '', triage.status)] : [];
  if (!isReported(finding)) return raised;
  return [
    ...raised,
    key('severity', severity ?? ''),
    ...finding.category.map((category) => key('category', category)),
    ...(isTool || origin.type === 'template' ? [] : [key('author', finding.creator, severity ?? '')]),
  ];
}

export function sumOfTallies(tallies: Iterable<Tally>): Tally {
  const sum: Tally = {};
  for (const tally of tallies)
    for (const [key, count] of Object.entries(tally)) sum[key] = (sum[key] ?? 0) + count;
  return sum;
}

export const tallyOf = (findings: readonly StoredFinding[]): Tally =>
  sumOfTallies(findings.flatMap(keysFor).map((key) => ({ [key]: 1 })));

export const countsIn = (tally: Tally, wanted: Dimension) =>
  Object.entries(tally).flatMap(([key, count]) => {
    const [dimension, month = '', detail = '', ...name] = key.split(' ');
    return dimension === wanted ? [{ month, detail, name: name.join(' '), count }] : [];
  });

/** What the statistics keep of a project. */
export interface ProjectFacts
  extends Pick<Project, 'pid' | 'type' | 'schedule' | 'days' | 'assignees' | 'loc'> {
  units: string[];
  /** Whether its schedule counts as work. */
  booked: boolean;
  /** The month of its first delivery. */
  delivered?: string;
  /** Days, from the quote that it came of. */
  estimate?: { min: number; max: number };
  findings: Tally;
  /** Each auditor's review score and the severity weight behind it, once the project is delivered. */
  reviews: { email: string; score: number; weight: number }[];
}

/** An archived project counts as delivered if it ever was. */
export const deliveryMonth = ({ status, delivered, created }: Project) =>
  status === 'delivered' || (status === 'archived' && delivered) ? monthOf(delivered ?? created) : undefined;

/** The last month to which a project adds anything, or '' for none. */
export const lastMonthOf = ({ schedule, delivered = '', findings }: ProjectFacts) =>
  [delivered, monthOf(schedule.at(-1) ?? ''), ...Object.keys(findings).map((key) => key.split(' ')[1] ?? '')]
    .sort()
    .at(-1) ?? '';

/** One person's seconds in Assay in one month, on one project or outside any. */
export interface TimeFacts {
  pid?: string;
  email: string;
  month: string;
  seconds: number;
}
