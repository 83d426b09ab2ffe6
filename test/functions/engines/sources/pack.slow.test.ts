import { expect, test } from 'vitest';
import { packSource } from '#functions/engines/sources/pack.ts';
import { tarGzOf, zerosGz } from '#test/support/archives.ts';
import { uploadOf } from './packing.ts';

const MB = 1024 * 1024;

test.each([
  ['files', 'a', 'b'],
  ['left-out files', '.git/a', '.git/b'],
])('stops a bomb of %s that are each under the limit, in flat memory', async (_, first, second) => {
  const bomb = Buffer.concat([...zerosGz(first, 1500), ...zerosGz(second, 1500), tarGzOf({})]);
  await expect(packSource(uploadOf(bomb))).rejects.toThrow(`limit of 2 GB, reached at "${second}"`);
  expect(process.resourceUsage().maxRSS * 1024).toBeLessThan(500 * MB);
});
