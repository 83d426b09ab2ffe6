import { z } from 'zod';
import { keysOf } from '#shared/domain/common/fields.ts';
import { groupBy, medianOf, shareOf, sumOf } from '#shared/domain/common/figures.ts';
import { type DealFacts, funnelStages } from './facts.ts';
import { isInUnit, monthsOf, type Period } from './period.ts';

const Figures = z.object({
  requested: z.int(),
  /** The median days from request to answer, of the quotes requested then. */
  daysToQuote: z.number().nullable(),
  won: z.int(),
  lost: z.int(),
  winRate: z.number().nullable(),
  /** The prices of the quotes won, by currency. */
  value: z.record(z.string(), z.number()),
});

export const DealStats = z.object({
  /** How many of the period's requests have reached each stage. */
  funnel: z.array(z.object({ stage: z.enum(keysOf(funnelStages)), quotes: z.int() })),
  total: Figures,
  months: z.array(Figures.extend({ month: z.string() })),
});
export type DealStats = z.infer<typeof DealStats>;

function figuresOf(requested: DealFacts[] = [], decided: DealFacts[] = []) {
  const won = decided.filter(({ outcome }) => outcome?.result === 'won');
  const priced = groupBy(
    won.filter(({ price }) => price !== null),
    ({ currency }) => currency,
  );
  return {
    requested: requested.length,
    daysToQuote: medianOf(requested.flatMap(({ daysToQuote }) => daysToQuote ?? [])),
    won: won.length,
    lost: decided.length - won.length,
    winRate: shareOf(won.length, decided.length),
    value: Object.fromEntries(
      // Fifteen digits is what a float holds, so this drops only the noise of adding decimals.
      [...priced].map(([currency, deals]) => [
        currency,
        Number(sumOf(deals, ({ price }) => price ?? 0).toPrecision(15)),
      ]),
    ),
  };
}

/** From the quotes that were requested in the period, and those that were won or lost in it. */
export function dealStats(period: Period, allRequested: DealFacts[], allDecided: DealFacts[]): DealStats {
  const requested = allRequested.filter((deal) => isInUnit(period, deal));
  const decided = allDecided.filter((deal) => isInUnit(period, deal));
  const requestedIn = groupBy(requested, (deal) => deal.requested);
  const decidedIn = groupBy(decided, ({ outcome }) => outcome?.month ?? '');
  return {
    funnel: keysOf(funnelStages).map((stage, index) => ({
      stage,
      quotes: requested.filter((deal) => (stage === 'paid' ? deal.paid : deal.stage >= index)).length,
    })),
    total: figuresOf(requested, decided),
    months: monthsOf(period).map((month) => ({
      month,
      ...figuresOf(requestedIn.get(month), decidedIn.get(month)),
    })),
  };
}
