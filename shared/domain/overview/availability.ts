import type { User } from '#shared/domain/people/people.ts';
import { addDays, daysOffOf } from './days-off.ts';
import { type Booked, daysWithin, mondayOf } from './workload.ts';

/** About a year. */
const WEEKDAYS_AHEAD = 260;

/** Someone with this much of a day to spare can take on new work. */
const FREE_SHARE = 0.75;

function weekdaysAfter(day: string, count: number): string[] {
  const monday = mondayOf(day);
  return Array.from({ length: count + 5 }, (_, index) =>
    addDays(monday, 7 * Math.floor(index / 5) + (index % 5)),
  )
    .filter((weekday) => weekday > day)
    .slice(0, count);
}

/**
 * The first run of working days after `today` in which `auditors` of `people` are all free to share `days` of work.
 * Of those who are, it names the ones that come first in `people`.
 */
export function earliestSlot(
  people: readonly Pick<User, 'email' | 'capacity' | 'leave'>[],
  booked: readonly Booked[],
  {
    today,
    auditors,
    days,
    holidays,
  }: { today: string; auditors: number; days: number; holidays: Map<string, string> },
) {
  const length = Math.max(Math.ceil(days / auditors), 1);
  const calendar = weekdaysAfter(today, WEEKDAYS_AHEAD + Math.min(length, WEEKDAYS_AHEAD)).filter(
    (day) => !holidays.has(day),
  );
  const runs = people.map(({ email, capacity, leave }) => ({
    email,
    off: daysOffOf({ leave }, holidays),
    capacity,
    projects: booked.filter(({ assignees }) => assignees.includes(email)),
    freeDays: 0,
  }));
  for (const [index, day] of calendar.entries()) {
    for (const run of runs) {
      const load = run.projects.reduce((sum, project) => sum + daysWithin(project, run.off, day, day), 0);
      run.freeDays = !run.off.has(day) && run.capacity / 5 - load >= FREE_SHARE ? run.freeDays + 1 : 0;
    }
    const team = runs.filter(({ freeDays }) => freeDays >= length).slice(0, auditors);
    const from = calendar[index - length + 1];
    if (from && team.length === auditors) return { from, to: day, people: team.map(({ email }) => email) };
  }
  return undefined;
}
