import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { addDays } from '#shared/domain/overview/days-off.ts';
import { barsOf } from '#web/features/overview/schedule/lanes.ts';

const first = '2026-03-02';
const booking = (from, to) => ({ role: 'auditor', from: addDays(first, from), to: addDays(first, to) });

describe('the bars of a timeline', () => {
  it('includes the last day, clips at both edges and drops what lies outside', () => {
    const bars = barsOf([booking(-9, -1), booking(-3, 4), booking(7, 7), booking(10, 40)], first, 14);
    expect(bars.map(({ start, end }) => [start, end])).toEqual([
      [0, 5],
      [7, 8],
      [10, 14],
    ]);
  });

  it('never overlaps two bars, and uses no more lanes than the busiest day needs', () => {
    const spans = fc.array(fc.tuple(fc.nat(27), fc.nat(14)), { minLength: 1 });
    const holds = (list) => {
      const bars = barsOf(
        list.map(([from, days]) => booking(from, from + days)),
        first,
        28,
      );
      const days = Array.from({ length: 28 }, (_, day) =>
        bars.filter(({ start, end }) => start <= day && day < end).map(({ lane }) => lane),
      );
      for (const lanes of days) expect(new Set(lanes).size).toBe(lanes.length);
      expect(new Set(days.flat()).size).toBe(Math.max(...days.map((lanes) => lanes.length)));
    };
    fc.assert(fc.property(spans, holds), { seed: 1 });
  });
});
