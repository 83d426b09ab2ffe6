import { beforeEach, expect, test } from 'vitest';
import { migrate } from '#functions/services/installation/migrate.ts';
import { write } from '#functions/store/commit.ts';
import { formats } from '#functions/store/format.ts';
import { useAssay } from '#test/support/assay.ts';

const assay = useAssay();
beforeEach(() => write(assay.host, [formats.put({ version: 1 })]));

test('runs each step once and in order, and takes up after the one that failed', async () => {
  const ran = [];
  const step = (version) => async () => void ran.push(version);
  const failing = () => Promise.reject(new Error('Cut short'));

  await expect(migrate(assay.host, { 2: step(2), 3: failing, 4: step(4) }, 4)).rejects.toThrow('Cut short');
  for (const _ of [1, 2]) await migrate(assay.host, { 2: step(2), 3: step(3), 4: step(4) }, 4);
  expect(ran).toEqual([2, 3, 4]);
});

test.each([
  [{ version: 99 }, 'newer version of Assay (format 99'],
  [{ version: 1, restoring: true }, 'restore into this store did not finish'],
])('refuses a store marked %o', async (format, cause) => {
  await write(assay.host, [formats.put(format)]);
  await expect(migrate(assay.host)).rejects.toThrow(cause);
});
