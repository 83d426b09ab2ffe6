import { strFromU8, unzipSync } from 'fflate';
import { describe, expect, it } from 'vitest';
import { droppedFolder, packFolder, worthSending } from '#web/features/sources/add/folder.ts';

/** What a browser gives for a dropped file, or folder. Its reader yields one entry at a time. */
function entry(name, content) {
  if (typeof content === 'string') return { name, isFile: true, file: (done) => done(new Blob([content])) };
  const createReader = () => {
    const left = Object.entries(content).map((child) => entry(...child));
    return { readEntries: (done) => done(left.splice(0, 1)) };
  };
  return { name, isDirectory: true, createReader };
}

const pack = async (...entries) =>
  new Uint8Array(await (await packFolder(droppedFolder(entries))).arrayBuffer());

describe('a folder packed in the browser', () => {
  it.each([
    ['src/cache/Store.ts', true],
    ['build/Token.sol', true],
    ['node_modules/@oz/dist/ERC20.sol', true],
    ['node_modules/@oz/index.js', false],
    ['lib/std/.git/config', false],
    ['app/.env.local', false],
    ['out/Vault.sol/Vault.json', false],
  ])('takes %s: %s', (path, taken) => {
    expect(worthSending([{ path }]).length > 0).toBe(taken);
  });

  it('keeps names and bytes, whatever the order of its entries', async () => {
    const zip = await pack(entry('vault', { src: { 'Größe.sol': 'a\r\n' }, 'empty.txt': '' }));
    const files = Object.entries(unzipSync(zip)).map(([path, bytes]) => [path, strFromU8(bytes)]);
    expect(files).toEqual([
      ['package/empty.txt', ''],
      ['package/src/Größe.sol', 'a\r\n'],
    ]);
    expect(await pack(entry('empty.txt', ''), entry('src', { 'Größe.sol': 'a\r\n' }))).toEqual(zip);
  });

  it('is refused when nothing is left to send', async () => {
    await expect(pack(entry('vault', { '.git': { HEAD: 'x' } }))).rejects.toThrow('no files to send');
  });
});
