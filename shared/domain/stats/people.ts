import { z } from 'zod';
import { keysOf } from '#shared/domain/common/fields.ts';
import { groupBy, medianOf, shareOf, sumOf } from '#shared/domain/common/figures.ts';
import { priorityOf, Severity, severities } from '#shared/domain/findings/severity.ts';
import { daysOffOf } from '#shared/domain/overview/days-off.ts';
import { capacityWithin, daysWithin } from '#shared/domain/overview/workload.ts';
import type { User } from '#shared/domain/people/people.ts';
import { countsIn, type ProjectFacts, type TimeFacts } from './facts.ts';
import { isDuring, lastDayOf, type Period } from './period.ts';

/** `worth` is what one finding adds to the metric. */
export const metrics = {
  FindingCount: { label: 'Findings', weakness: 'Low finding count', worth: () => 1 },
  NonInfoFindingCount: {
    label: 'Non-informational findings',
    weakness: 'Low non-informational finding count',
    worth: (severity: Severity | null) => Number(priorityOf(severity) < priorityOf('info')),
  },
  WeightedSeverity: {
    label: 'High severity findings',
    weakness: 'Lack of high severity findings',
    worth: (severity: Severity | null) => (severity ? severities[severity].score : 0),
  },
};
export type Metric = keyof typeof metrics;

const metric = z.enum(keysOf(metrics));

/** Per 1,000 lines, or null without lines. */
const Rates = z.record(metric, z.number().nullable());
type Rates = z.infer<typeof Rates>;

export const PeopleStats = z.object({
  /** Over every auditor of the firm, whatever the unit. */
  medians: Rates,
  people: z.array(
    z.object({
      email: z.string(),
      name: z.string(),
      unit: z.string(),
      bookedDays: z.number(),
      capacityDays: z.number(),
      /** In Assay's pages. */
      seconds: z.int(),
      delivered: z.int(),
      /** Their share of the lines of the audits delivered. */
      loc: z.int(),
      reviewScore: z.number().nullable(),
      totals: z.record(metric, z.number()),
      rates: Rates,
      weaknesses: z.array(z.string()),
    }),
  ),
});
export type PeopleStats = z.infer<typeof PeopleStats>;

const perMetric = <T>(value: (name: Metric) => T) =>
  Object.fromEntries(keysOf(metrics).map((name) => [name, value(name)])) as Record<Metric, T>;

function recordOf(email: string, delivered: ProjectFacts[]) {
  const audits = delivered.filter(({ type, loc }) => type === 'audit' && loc > 0);
  // Auditors divide a project's findings between them, so they divide its lines too.
  const loc = sumOf(audits, (audit) => audit.loc / audit.assignees.length);
  const found = audits
    .flatMap(({ findings }) => countsIn(findings, 'author'))
    .filter(({ name }) => name === email);
  const totals = perMetric((name) =>
    sumOf(found, ({ detail, count }) => count * metrics[name].worth(Severity.safeParse(detail).data ?? null)),
  );
  const reviews = delivered.flatMap((facts) => facts.reviews).filter((review) => review.email === email);
  return {
    delivered: delivered.length,
    loc: Math.round(loc),
    reviewScore: shareOf(
      sumOf(reviews, ({ score, weight }) => score * weight),
      sumOf(reviews, ({ weight }) => weight),
    ),
    totals,
    rates: perMetric((name) => shareOf(1000 * totals[name], loc)),
  };
}

/** A metric is a weakness below half the firm's median. */
const weaknessesOf = (rates: Rates, medians: Rates) =>
  keysOf(metrics)
    .filter((name) => (rates[name] ?? Number.POSITIVE_INFINITY) < (medians[name] ?? 0) / 2)
    .map((name) => metrics[name].weakness);

/** A row for each of `staff` in the period's unit. Someone who has left has one only if they worked then. */
export function peopleStats(
  period: Period,
  staff: User[],
  projects: ProjectFacts[],
  time: TimeFacts[],
  holidays = new Map<string, string>(),
): PeopleStats {
  const [first, last] = [`${period.from}-01`, lastDayOf(period.to)];
  const timeOf = groupBy(time, ({ email }) => email);
  const everyone = staff.map(({ email, name, unit, capacity, disabled, leave }) => {
    const off = daysOffOf({ leave }, holidays);
    const own = projects.filter(({ assignees }) => assignees.includes(email));
    return {
      email,
      name,
      unit,
      disabled,
      bookedDays: sumOf(own, (facts) => daysWithin(facts, off, first, last)),
      capacityDays: capacityWithin(capacity, off, first, last),
      seconds: Math.round(sumOf(timeOf.get(email) ?? [], ({ seconds }) => seconds)),
      ...recordOf(
        email,
        own.filter(({ delivered }) => isDuring(period, delivered)),
      ),
    };
  });
  const medians = perMetric((name) => medianOf(everyone.flatMap(({ rates }) => rates[name] ?? [])));
  return {
    medians,
    people: everyone
      .filter(({ unit }) => !period.unit || unit === period.unit)
      .filter(
        ({ disabled, bookedDays, seconds, delivered }) => !disabled || bookedDays + seconds + delivered > 0,
      )
      .map((person) => ({ ...person, weaknesses: weaknessesOf(person.rates, medians) })),
  };
}
