import { describe, expect, it } from 'vitest';
import { deadlineOf } from '#web/components/projects/due.tsx';
import { byDeadline, projectDeadline } from '#web/features/overview/home/deadlines.ts';

const today = '2026-03-10';

describe('deadlines', () => {
  it.each([
    ['2026-02-28', '10 days late', 'late'],
    ['2026-03-09', '1 day late', 'late'],
    ['2026-03-10', 'Due today', 'soon'],
    ['2026-03-11', 'Due tomorrow', 'soon'],
    ['2026-03-15', 'Due in 5 days', 'calm'],
    ['2026-05-01', 'Due 05/01/2026', 'calm'],
  ])('reads %s as "%s"', (due, text, tone) => {
    expect(deadlineOf(due, today)).toEqual({ text, tone });
  });

  it('gives the start of a project that has not begun', () => {
    const project = { status: 'scheduled', schedule: ['2026-03-16', '2026-03-20'] };
    expect(projectDeadline(project, today).text).toBe('Starts in 6 days');
  });

  it.each(['pending', 'remediating', 'paused'])('never calls a %s project late', (status) => {
    expect(projectDeadline({ status, schedule: ['2026-01-05'] }, today)).toBeUndefined();
  });

  it('puts what is due or starts first, and projects without a deadline last', () => {
    const undated = { status: 'ongoing', schedule: [] };
    const later = { status: 'ongoing', schedule: ['2026-01-01', '2026-04-01'] };
    const sooner = { status: 'ongoing', schedule: ['2026-03-01', '2026-03-02'] };
    const starting = { status: 'scheduled', schedule: ['2026-03-12', '2026-05-01'] };
    expect([undated, later, starting, sooner].sort(byDeadline(today))).toEqual([
      sooner,
      starting,
      later,
      undated,
    ]);
  });
});
