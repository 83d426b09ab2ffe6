import { type ActivityDraft, activities, newActivity } from '#functions/store/activity.ts';

export const DAY = 86_400_000;

/** A time in the working day, `hours` after nine in UTC. */
export const on = (day: string, hours = 0) => Date.parse(`${day}T09:00:00Z`) + Math.round(hours * 3_600_000);

export const loggedAt = (time: number, draft: ActivityDraft) =>
  activities.put(newActivity(draft, Math.round(time)));
