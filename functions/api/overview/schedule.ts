import { handle } from '#functions/middleware/endpoint.ts';
import { allUsers, getFirm } from '#functions/store/auth.ts';
import { projectsBookedFrom } from '#functions/store/projects.ts';
import { type Booking, overviewApi } from '#shared/contracts/overview.ts';
import { sumOf } from '#shared/domain/common/figures.ts';
import { addDays, daysOffOf, holidaysOf } from '#shared/domain/overview/days-off.ts';
import {
  bookingOf,
  capacityWithin,
  daysWithin,
  lastBookedDay,
  mondayOf,
} from '#shared/domain/overview/workload.ts';
import { may } from '#shared/domain/people/access.ts';
import type { Project } from '#shared/domain/projects/project.ts';

export const handler = handle(overviewApi.schedule, async ({ host, user, query }) => {
  const { from = new Date().toISOString().slice(0, 10), weeks: length = 8 } = query;
  const [start, end] = [mondayOf(from), addDays(mondayOf(from), 7 * length - 1)];
  const weeks = Array.from({ length }, (_, week) => addDays(start, 7 * week));
  const [users, booked, firm] = await Promise.all([
    allUsers(host),
    projectsBookedFrom(host, start),
    getFirm(host),
  ]);
  const holidays = holidaysOf(firm);
  const byWeek = (days: (first: string, last: string) => number) =>
    weeks.map((monday) => Math.round(10 * days(monday, addDays(monday, 6))) / 10);

  // Everyone sees when a colleague is busy, but only a project's own people see with what.
  const barOf = (project: Project, role: Booking['role']): Booking => ({
    project: may(user, 'view', project) ? project : undefined,
    role,
    from: project.schedule[0] ?? '',
    to: lastBookedDay(bookingOf(project)),
  });

  const people = users.map((person) => {
    const off = daysOffOf(person, holidays);
    const audits = booked.filter(({ assignees }) => assignees.includes(person.email));
    const reviews = booked.filter(({ reviewer }) => reviewer.includes(person.email));
    const work = audits.map(bookingOf);
    return {
      ...person,
      bookings: [
        ...audits.map((project) => barOf(project, 'auditor')),
        ...reviews.map((project) => barOf(project, 'reviewer')),
      ].filter((bar) => bar.from <= bar.to && bar.from <= end && bar.to >= start),
      load: byWeek((first, last) => sumOf(work, (project) => daysWithin(project, off, first, last))),
      available: byWeek((first, last) => capacityWithin(person.capacity, off, first, last)),
    };
  });
  return {
    weeks,
    holidays: [...holidays].flatMap(([day, name]) => (start <= day && day <= end ? { day, name } : [])),
    people: people.filter(({ unit, disabled, bookings }) => (unit && !disabled) || bookings.length > 0),
  };
});
