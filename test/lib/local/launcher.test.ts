import { expect, test } from 'vitest';
import { hasRoomBeside } from '#lib/local/launcher.ts';

test.each([
  [[], true],
  [[5], true],
  [[5, 59], false],
  [[5, 60], true],
  [[5, 5, 600], false],
  [[5, 600, 600], true],
  [[600, 600, 600, 600], false],
])('beside runners that are %j seconds old, another may start: %s', (seconds, hasRoom) => {
  expect(hasRoomBeside(seconds.map((each) => each * 1000))).toBe(hasRoom);
});
