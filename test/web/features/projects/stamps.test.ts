import { expect, it } from 'vitest';
import { stampsOf } from '#web/features/projects/stamps.ts';

it('orders first and latest stamps by time, and takes the pending flag for no stamp', () => {
  expect(
    stampsOf({ ongoing: 1, ongoing_latest: 3, discussing: 2, pending: true, pending_latest: 4 }),
  ).toEqual([
    { status: 'ongoing', at: 1 },
    { status: 'discussing', at: 2 },
    { status: 'ongoing', at: 3 },
    { status: 'pending', at: 4 },
  ]);
});
