import type { Booking } from '#shared/contracts/overview.ts';
import { daysBetween } from '#web/ui/today.ts';

/** A booking, or days off under this name. */
export type Stretch = Omit<Booking, 'role'> & { role: Booking['role'] | 'away'; name?: string };

/** A stretch on a timeline, in days from its start. */
export interface Bar extends Stretch {
  start: number;
  /** The day after its last. */
  end: number;
  lane: number;
}

/** Clips bookings to the `length` days from `first`, and stacks those that overlap in as few lanes as will do. */
export function barsOf(bookings: readonly Stretch[], first: string, length: number): Bar[] {
  const laneEnds: number[] = [];
  return bookings
    .map((booking) => ({
      ...booking,
      start: Math.max(daysBetween(first, booking.from), 0),
      end: Math.min(daysBetween(first, booking.to) + 1, length),
    }))
    .filter(({ start, end }) => start < end)
    .sort((a, b) => a.start - b.start || b.end - a.end)
    .map((bar) => {
      const free = laneEnds.findIndex((end) => end <= bar.start);
      const lane = free < 0 ? laneEnds.length : free;
      laneEnds[lane] = bar.end;
      return { ...bar, lane };
    });
}
