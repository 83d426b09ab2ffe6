import type { Project } from '#shared/domain/projects/project.ts';
import { addDays, type DaysOff, dayNumber } from './days-off.ts';

/* The one rule for who is busy when. The schedule, the earliest start and the statistics all follow it. */

export const mondayOf = (day: string) => addDays(day, -(((dayNumber(day) % 7) + 7) % 7));

const weekdaysBefore = (number: number) =>
  Math.floor(number / 7) * 5 + Math.min(number - Math.floor(number / 7) * 7, 5);

function offWithin(off: DaysOff, first: string, last: string): number {
  let count = 0;
  for (const day of off) if (first <= day && day <= last) count++;
  return count;
}

/** Mondays to Fridays between two days, both included, less the days off. */
const workingDays = (first: string, last: string, off: DaysOff) =>
  first > last
    ? 0
    : weekdaysBefore(dayNumber(last) + 1) - weekdaysBefore(dayNumber(first)) - offWithin(off, first, last);

/** The days that someone can give between two days. `capacity` is for a week, and a day off takes a fifth of it. */
export const capacityWithin = (capacity: number, off: DaysOff, first: string, last: string) =>
  Math.max(capacity * ((dayNumber(last) - dayNumber(first) + 1) / 7 - offWithin(off, first, last) / 5), 0);

/** What a project asks of its auditors. */
export interface Booked extends Pick<Project, 'schedule' | 'days' | 'assignees'> {
  /** Whether its schedule counts as work. */
  booked: boolean;
  /** The day of its delivery, after which it takes nothing. */
  until?: string;
}

/** An archived project counts as delivered if it ever was. */
export const isDelivered = ({ status, delivered }: Project) =>
  status === 'delivered' || (status === 'archived' && delivered !== undefined);

export function bookingOf(project: Project): Booked {
  const { schedule, days, assignees, status, delivered, delivered_latest: again = delivered } = project;
  const booked = isDelivered(project) || !['paused', 'canceled', 'archived', 'deleted'].includes(status);
  const until = isDelivered(project) && again ? new Date(again).toISOString().slice(0, 10) : undefined;
  return { schedule, days, assignees, booked, until };
}

/** The last day for which it holds its people. */
export function lastBookedDay({ schedule, until }: Booked): string {
  const last = schedule.at(-1) ?? '';
  return until && until < last ? until : last;
}

/**
 * The days that a project takes from one of its auditors between two days, both included. Its `days` are shared
 * evenly between the auditors, and over each one's working days. Without `days` it takes every working day.
 */
export function daysWithin(project: Booked, off: DaysOff, firstDay: string, lastDay: string): number {
  const [from, to] = [project.schedule[0], project.schedule.at(-1)];
  if (!project.booked || !from || !to) return 0;
  const end = lastBookedDay(project);
  const [first, last] = [from > firstDay ? from : firstDay, end < lastDay ? end : lastDay];
  if (first > last) return 0;
  const total = workingDays(from, to, off);
  const each = project.days === null ? total : project.days / Math.max(project.assignees.length, 1);
  if (total === 0) return first === from ? each : 0;
  return (each * workingDays(first, last, off)) / total;
}
