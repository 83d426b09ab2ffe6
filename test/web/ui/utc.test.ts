import { expect, it } from 'vitest';
import { formatUtc, readUtc } from '#web/ui/utc.ts';

const time = Date.UTC(2026, 10, 3, 9, 40);

it('shows a time in UTC', () => {
  expect(formatUtc(time)).toBe('11/03/2026 09:40:00 UTC');
});

it.each([formatUtc(time), ' 11/03/2026, 9:40', '2026-11-03T09:40:00.000Z', '2026-11-03 17:40+08:00'])(
  'reads %j',
  (text) => {
    expect(readUtc(text)).toBe(time);
  },
);

it.each(['', '11/03/2026', '02/30/2026 09:40', '11/03/2026 25:00', '11/03/2026 09:40 PM'])(
  'refuses %j',
  (text) => {
    expect(readUtc(text)).toBeNaN();
  },
);
