import { describe, expect, it } from 'vitest';
import { formatDuration, pageOf, timeBy } from '#web/features/activity/time-spent.ts';

describe('time on pages', () => {
  it.each([
    [3, '3 s'],
    [59.7, '1 min'],
    [3590, '1 h'],
    [11_100, '3 h 5 min'],
  ])('reads %d seconds as %s', (seconds, words) => {
    expect(formatDuration(seconds)).toBe(words);
  });

  it('sums visits by page, the longest first', () => {
    const visits = [
      { page: '/project/p', duration: 5 },
      { page: '/project/p/code', duration: 4 },
      { page: '/project/q/code', duration: 4 },
      { page: '/', duration: 3 },
      { page: '/admin/units', duration: 20 },
    ];
    expect(timeBy(visits, pageOf).map(({ key, seconds }) => `${key} ${seconds}`)).toEqual([
      'admin 20',
      'code 8',
      'overview 5',
      'home 3',
    ]);
  });
});
