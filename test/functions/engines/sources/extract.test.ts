import { randomBytes } from 'node:crypto';
import { lstatSync, readFileSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { extractPack } from '#functions/engines/sources/extract.ts';
import { packSource } from '#functions/engines/sources/pack.ts';
import { tarGzOf } from '#test/support/archives.ts';
import { folderOf, uploadOf } from './packing.ts';

async function packOf(files) {
  const upload = uploadOf(tarGzOf(files));
  const { manifest } = await packSource(upload);
  return { manifest, packFile: upload.packFile, folder: join(folderOf(), 'source') };
}

test('writes every file back as a plain file that nobody may execute', async () => {
  const files = { 'bin/run.sh': 'echo\r\n', empty: '', 'a/b/large.bin': randomBytes(2_500_000) };
  const source = await packOf({ ...files, link: { symlink: 'bin/run.sh' } });
  await extractPack(source);

  for (const [path, content] of Object.entries({ ...files, link: files['bin/run.sh'] })) {
    const file = join(source.folder, path);
    expect(readFileSync(file).equals(Buffer.from(content))).toBe(true);
    expect(lstatSync(file).isFile()).toBe(true);
    expect(lstatSync(file).mode & 0o111).toBe(0);
  }
});

test('fails on a pack that is cut short', async () => {
  const source = await packOf({ a: '0123456789' });
  truncateSync(source.packFile, 4);
  await expect(extractPack(source)).rejects.toThrow('ends 6 bytes early');
});

test('writes nothing outside its folder, whatever the manifest says', async () => {
  const source = await packOf({ a: 'A' });
  source.manifest.files[0].path = '../a';
  await expect(extractPack(source)).rejects.toThrow('leaves');
});
