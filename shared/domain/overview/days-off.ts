import { z } from 'zod';
import { dateRange, requiredLine } from '#shared/domain/common/fields.ts';

const DAY_MS = 86_400_000;

const timeOf = (day: string) => Date.parse(`${day}T00:00:00Z`);

export const addDays = (day: string, days: number) =>
  new Date(timeOf(day) + days * DAY_MS).toISOString().slice(0, 10);

/** Days since Monday 1969-12-29, so that each multiple of 7 is a Monday. */
export const dayNumber = (day: string) => timeOf(day) / DAY_MS + 3;

const lengthOf = (days: string[]) => dayNumber(days.at(-1) ?? '') - dayNumber(days[0] ?? '') + 1;

const span = (most: number) =>
  dateRange
    .refine((days) => days.length > 0, 'Required')
    .refine((days) => !(lengthOf(days) > most), `At most ${most} days`);

/** Days on which one person is away: a day, or the first and the last. */
export const Leave = z.object({ days: span(366) });

/** Days on which the whole firm is closed. */
export const Holiday = z.object({
  name: requiredLine(100),
  days: span(31),
  yearly: z.boolean().default(false),
});
export type Holiday = z.infer<typeof Holiday>;

/** Until the firm lists its own. */
export const defaultHolidays: Holiday[] = [{ name: "New Year's Day", days: ['2000-01-01'], yearly: true }];

const daysIn = (days: string[]) =>
  Array.from({ length: lengthOf(days) }, (_, day) => addDays(days[0] ?? '', day));

const isWeekday = (day: string) => ((dayNumber(day) % 7) + 7) % 7 < 5;

/** The years in which a yearly holiday is kept. Schedules beyond them have only weekends off. */
const YEARS = Array.from({ length: 80 }, (_, index) => 2010 + index);

/** The weekdays on which the firm is closed, with each one's name. */
export function holidaysOf({ holidays = defaultHolidays }: { holidays?: Holiday[] }): Map<string, string> {
  const named = holidays.flatMap(({ name, days, yearly }) =>
    daysIn(days)
      .flatMap((day) => (yearly ? YEARS.map((year) => year + day.slice(4)) : day))
      // February 29th is not in every year.
      .filter((day) => addDays(day, 0) === day && isWeekday(day))
      .map((day) => [day, name] as const),
  );
  return new Map(named);
}

/** The weekdays on which someone doesn't work. */
export type DaysOff = ReadonlySet<string>;

export const daysOffOf = (
  { leave = [] }: { leave?: z.infer<typeof Leave>[] },
  holidays: Map<string, string>,
): DaysOff => new Set([...holidays.keys(), ...leave.flatMap(({ days }) => daysIn(days)).filter(isWeekday)]);
