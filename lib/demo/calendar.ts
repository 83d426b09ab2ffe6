import { addDays } from '#shared/domain/overview/days-off.ts';
import { mondayOf } from '#shared/domain/overview/workload.ts';

/** Monday to Friday of some weeks, counted from this one, so that the demo firm is always mid-work. */
export function weeks(first: number, last = first): [string, string] {
  const monday = mondayOf(new Date().toISOString().slice(0, 10));
  return [addDays(monday, 7 * first), addDays(monday, 7 * last + 4)];
}
