import type { Activity } from '#shared/domain/activity/activity.ts';

export type Visit = Pick<Activity, 'pid' | 'qid' | 'names' | 'user' | 'page' | 'duration'>;

/** "45 s", "12 min", "3 h 5 min". */
export function formatDuration(seconds: number): string {
  if (Math.round(seconds) < 60) return `${Math.round(seconds)} s`;
  const minutes = Math.round(seconds / 60);
  const [hours, rest] = [Math.floor(minutes / 60), minutes % 60];
  return [hours && `${hours} h`, rest && `${rest} min`].filter(Boolean).join(' ');
}

/** The visits and their seconds for each key, the longest first. */
export function timeBy(visits: readonly Visit[], keyOf: (visit: Visit) => string) {
  const totals = new Map<string, { key: string; seconds: number; visits: Visit[] }>();
  for (const visit of visits) {
    const key = keyOf(visit);
    const total = totals.get(key) ?? { key, seconds: 0, visits: [] };
    total.seconds += visit.duration ?? 0;
    total.visits.push(visit);
    totals.set(key, total);
  }
  return [...totals.values()].sort((a, b) => b.seconds - a.seconds);
}

/** A project's tab, or else the part of the app, as its address spells it. */
export function pageOf({ page = '' }: Visit): string {
  const [, section, , tab] = page.split('/');
  return section === 'project' || section === 'quote' ? tab || 'overview' : section || 'home';
}
