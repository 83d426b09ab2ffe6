import { gzipSync } from 'node:zlib';
import { Header } from 'tar';
import { expect, test } from 'vitest';
import { packSource } from '#functions/sources/pack.ts';
import { uploadOf } from './packing.ts';

const MB = 1024 * 1024;
const megabyte = gzipSync(Buffer.alloc(MB));

/** Gzip members may follow one another, which makes a huge entry from one small piece. */
function zeros(path, megabytes) {
  const header = new Header({ path, type: 'File', size: megabytes * MB });
  header.encode();
  return [gzipSync(header.block), ...Array(megabytes).fill(megabyte)];
}

test.each([
  ['files', 'a', 'b'],
  ['left-out files', '.git/a', '.git/b'],
])('stops a bomb of %s that are each under the limit, in flat memory', async (_, first, second) => {
  const bomb = Buffer.concat([...zeros(first, 1500), ...zeros(second, 1500), megabyte]);
  await expect(packSource(uploadOf(bomb))).rejects.toThrow(`limit of 2 GB, reached at "${second}"`);
  expect(process.resourceUsage().maxRSS * 1024).toBeLessThan(500 * MB);
});
