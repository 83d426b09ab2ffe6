import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { onTestFinished } from 'vitest';
import { packSource } from '#functions/engines/sources/pack.ts';

/** A folder with these files, which goes when the test ends. */
export function folderOf(files: Record<string, string | Uint8Array> = {}): string {
  const folder = mkdtempSync(join(tmpdir(), 'assay-sources-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  }
  return folder;
}

export function uploadOf(bytes: string | Uint8Array, name = 'upload') {
  const folder = folderOf({ upload: bytes });
  return { file: join(folder, 'upload'), name, packFile: join(folder, 'pack') };
}

/** Packs an upload, and reads each file's text back out of the pack. */
export async function unpacked(bytes: string | Uint8Array, name?: string): Promise<Record<string, string>> {
  const upload = uploadOf(bytes, name);
  const { manifest } = await packSource(upload);
  const pack = readFileSync(upload.packFile);
  return Object.fromEntries(
    manifest.files.map(({ path, offset, size }) => [path, pack.toString('utf8', offset, offset + size)]),
  );
}
