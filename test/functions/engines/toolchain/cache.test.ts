import { existsSync, mkdirSync, readdirSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, beforeEach, expect, it, vi } from 'vitest';
import { cached, cacheFolder } from '#functions/engines/toolchain/cache.ts';
import { folderOf } from '#test/support/source-folder.ts';

beforeEach(() => {
  vi.stubEnv('ASSAY_CACHE', folderOf());
});
afterEach(() => vi.unstubAllEnvs());

const fillWith = (name) => async (folder) => writeFileSync(join(folder, name), '');

it('fills an entry once', async () => {
  await cached('tool', fillWith('first'));
  expect(readdirSync(await cached('tool', fillWith('second')))).toEqual(['first']);
});

it('gives both of two racing fillers one whole entry', async () => {
  const slow = await cached('tool', async (folder) => {
    await fillWith('slow')(folder);
    await cached('tool', fillWith('quick'));
  });
  expect(readdirSync(slow)).toEqual(['quick']);
  expect(readdirSync(join(cacheFolder(), 'drafts'))).toEqual([]);
});

it('shows nothing of an entry that is half filled, or whose filling failed', async () => {
  const failing = cached('tool', async (folder) => {
    await fillWith('half')(folder);
    expect(existsSync(join(cacheFolder(), 'tool'))).toBe(false);
    throw new Error('disk full');
  });
  await expect(failing).rejects.toThrow('disk full');
  expect(readdirSync(await cached('tool', fillWith('whole')))).toEqual(['whole']);
});

it('clears away what a killed process left long ago, but not work in progress', async () => {
  for (const name of ['old', 'fresh']) mkdirSync(join(cacheFolder(), 'drafts', name), { recursive: true });
  utimesSync(join(cacheFolder(), 'drafts/old'), 0, 0);
  await cached('tool', fillWith('file'));
  expect(readdirSync(join(cacheFolder(), 'drafts'))).toEqual(['fresh']);
});
