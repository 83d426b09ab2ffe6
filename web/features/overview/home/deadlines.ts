import type { ProjectBrief } from '#shared/contracts/overview.ts';
import { statusGroups } from '#shared/domain/projects/project-status.ts';
import { byDay, type Deadline, deadlineOf, inWords } from '#web/components/projects/due.tsx';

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

/** The day that `projectDeadline` names: the start, until that has come. */
function nextDay(project: Scheduled, today: string) {
  const [start = ''] = project.schedule;
  const due = dueDay(project);
  return due && start > today ? start : due;
}

export const byDeadline = (today: string) => (a: Scheduled, b: Scheduled) =>
  byDay(nextDay(a, today), nextDay(b, today));
