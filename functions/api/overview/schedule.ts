import { handle } from '#functions/middleware/endpoint.ts';
import { allUsers } from '#functions/store/auth.ts';
import { projectsBookedFrom } from '#functions/store/projects.ts';
import { type Booking, overviewApi } from '#shared/contracts/overview.ts';
import { addDays, daysInWeek, mondayOf } from '#shared/domain/overview/workload.ts';
import { may } from '#shared/domain/people/access.ts';
import type { Project } from '#shared/domain/projects/project.ts';

export const handler = handle(overviewApi.schedule, async ({ host, user, query }) => {
  const { from = new Date().toISOString().slice(0, 10), weeks: length = 8 } = query;
  const start = mondayOf(from);
  const weeks = Array.from({ length }, (_, week) => addDays(start, 7 * week));
  const [users, booked] = await Promise.all([allUsers(host), projectsBookedFrom(host, start)]);
  const shown = booked.filter(({ schedule: [first = ''] }) => first < addDays(start, 7 * length));

  // Everyone sees when a colleague is busy, but only a project's own people see with what.
  const bookingOf = (project: Project, role: Booking['role']): Booking => ({
    project: may(user, 'view', project) ? project : undefined,
    role,
    from: project.schedule[0] ?? '',
    to: project.schedule.at(-1) ?? '',
  });

  const people = users.map((person) => {
    const audits = shown.filter(({ assignees }) => assignees.includes(person.email));
    const reviews = shown.filter(({ reviewer }) => reviewer.includes(person.email));
    const worked = audits.filter(({ status }) => status !== 'paused');
    return {
      ...person,
      bookings: [
        ...audits.map((project) => bookingOf(project, 'auditor')),
        ...reviews.map((project) => bookingOf(project, 'reviewer')),
      ],
      load: weeks.map(
        (monday) =>
          Math.round(10 * worked.reduce((days, project) => days + daysInWeek(project, monday), 0)) / 10,
      ),
    };
  });
  return {
    weeks,
    people: people.filter(({ unit, disabled, bookings }) => (unit && !disabled) || bookings.length > 0),
  };
});
