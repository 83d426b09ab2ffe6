import type { ProjectBrief } from '#shared/contracts/overview.ts';
import { countOf, formatDate } from '#shared/domain/format.ts';
import { statusGroups } from '#shared/domain/project-status.ts';
import { daysBetween } from '#web/ui/today.ts';

export interface Deadline {
  text: string;
  tone: 'late' | 'soon' | 'calm';
}

function inWords(day: string, today: string) {
  const days = daysBetween(today, day);
  if (days > 14) return formatDate(day);
  return ['today', 'tomorrow'][days] ?? `in ${days} days`;
}

export function deadlineOf(due: string, today: string): Deadline {
  const days = daysBetween(today, due);
  if (days < 0) return { text: `${countOf(-days, 'day')} late`, tone: 'late' };
  return { text: `Due ${inWords(due, today)}`, tone: days <= 2 ? 'soon' : 'calm' };
}

type Scheduled = Pick<ProjectBrief, 'status' | 'schedule'>;

/** A project that is paused, or with the client, is not the firm's to finish. */
const dueDay = ({ status, schedule }: Scheduled) =>
  statusGroups.active.includes(status) ? schedule.at(-1) : undefined;

export function projectDeadline(project: Scheduled, today: string): Deadline | undefined {
  const [start = ''] = project.schedule;
  const due = dueDay(project);
  if (!due) return undefined;
  return start > today ? { text: `Starts ${inWords(start, today)}`, tone: 'calm' } : deadlineOf(due, today);
}

/** Sorts the earliest day first, and none last. */
export const byDay = (a?: string | null, b?: string | null) => (a ?? '9999').localeCompare(b ?? '9999');

export const byDeadline = (a: Scheduled, b: Scheduled) => byDay(dueDay(a), dueDay(b));
