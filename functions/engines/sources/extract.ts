import { closeSync, mkdirSync, openSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import type { Manifest } from '#shared/domain/sources/snapshot.ts';
import { writeBuilds } from './builds.ts';
import { readRange } from './pack-writer.ts';
import { entryPath } from './paths.ts';

async function writeOut(path: string, chunks: Iterable<Buffer>): Promise<void> {
  // Where a disk ignores case, A.sol must not silently replace a.sol.
  const fd = openSync(path, 'wx', 0o644);
  try {
    for (const chunk of chunks) {
      writeFileSync(fd, chunk);
      await setImmediate();
    }
  } finally {
    closeSync(fd);
  }
}

/** Writes a pack's files into `folder` as plain files that nobody may execute. It never overwrites one. */
export async function extractPack(source: {
  manifest: Manifest;
  packFile: string;
  folder: string;
}): Promise<void> {
  const { manifest, packFile, folder } = source;
  const pack = openSync(packFile, 'r');
  try {
    for (const { path, offset, size } of manifest.files) {
      const target = join(folder, entryPath(path));
      mkdirSync(dirname(target), { recursive: true });
      await writeOut(target, readRange(pack, offset, size));
    }
    writeBuilds(folder, manifest);
  } finally {
    closeSync(pack);
  }
}
