import type { Project } from '#shared/domain/projects/project.ts';

const DAY_MS = 86_400_000;

const timeOf = (day: string) => Date.parse(`${day}T00:00:00Z`);

export const addDays = (day: string, days: number) =>
  new Date(timeOf(day) + days * DAY_MS).toISOString().slice(0, 10);

/** Days since Monday 1969-12-29, so that each multiple of 7 is a Monday. */
const dayNumber = (day: string) => timeOf(day) / DAY_MS + 3;

export const mondayOf = (day: string) => addDays(day, -(((dayNumber(day) % 7) + 7) % 7));

const weekdaysBefore = (number: number) =>
  Math.floor(number / 7) * 5 + Math.min(number - Math.floor(number / 7) * 7, 5);

/** Mondays to Fridays between two day numbers, both included. */
const weekdaysFrom = (first: number, last: number) =>
  Math.max(weekdaysBefore(last + 1) - weekdaysBefore(first), 0);

type Booked = Pick<Project, 'schedule' | 'days' | 'assignees'>;

/**
 * The days that a project takes from each of its auditors between two days, both included. Its `days`
 * are shared evenly between auditors and weekdays. Without `days` it takes every weekday.
 */
export function daysWithin(project: Booked, firstDay: string, lastDay: string): number {
  const [from, to] = [project.schedule[0], project.schedule.at(-1)];
  if (!from || !to) return 0;
  const total = weekdaysFrom(dayNumber(from), dayNumber(to));
  const each = project.days === null ? total : project.days / Math.max(project.assignees.length, 1);
  if (total === 0) return firstDay <= from && from <= lastDay ? each : 0;
  const [first, last] = [
    Math.max(dayNumber(from), dayNumber(firstDay)),
    Math.min(dayNumber(to), dayNumber(lastDay)),
  ];
  return (each * weekdaysFrom(first, last)) / total;
}

export const daysInWeek = (project: Booked, monday: string) =>
  daysWithin(project, monday, addDays(monday, 6));
