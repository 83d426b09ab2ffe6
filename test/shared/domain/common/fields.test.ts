import { afterEach, describe, expect, test, vi } from 'vitest';
import { calendarDate, timestamp } from '#shared/domain/common/fields.ts';

afterEach(() => void vi.unstubAllEnvs());

describe.each(['Pacific/Kiritimati', 'America/Los_Angeles'])('on a machine in %s', (zone) => {
  test.each([
    ['2025-03-01', '2025-03-01T00:00:00.000Z'],
    ['2025-03-01T02:00', '2025-03-01T02:00:00.000Z'],
    ['2025-03-01 02:00:30', '2025-03-01T02:00:30.000Z'],
    ['2025-03-01T02:00:00-08:00', '2025-03-01T10:00:00.000Z'],
  ])('the time %s is %s', (given, meant) => {
    vi.stubEnv('TZ', zone);
    expect(new Date(timestamp.parse(given)).toISOString()).toBe(meant);
  });

  test.each(['2027-03-01', '03/01/2027', '2027-03-01T23:30:00-08:00', Date.UTC(2027, 2, 1)])(
    'the day %s stays March 1',
    (given) => {
      vi.stubEnv('TZ', zone);
      expect(calendarDate.parse(given)).toBe('2027-03-01');
    },
  );
});

test.each(['2025-02-30', '2025-04-31T10:00:00Z', '0027-03-01', '2027-03-01Tea time'])(
  'refuses %s',
  (given) => {
    expect([calendarDate, timestamp].map((schema) => schema.safeParse(given).success)).toEqual([
      false,
      false,
    ]);
  },
);
