import { createHash } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { open, rm } from 'node:fs/promises';
import { pipeline } from 'node:stream';
import { createGunzip } from 'node:zlib';
import { invalid } from '#shared/domain/common/refusal.ts';
import type { Manifest } from '#shared/domain/sources/snapshot.ts';
import { Collector } from './collector.ts';
import { formatOf, HEAD_BYTES } from './formats.ts';
import { CHUNK_BYTES, PackWriter } from './pack-writer.ts';
import { namesOf } from './paths.ts';
import { readTar } from './read-tar.ts';
import { readZip } from './read-zip.ts';
import { blameArchive, checkPackedSize, quoted } from './refusals.ts';

export function chunksOf(file: string, gzipped = false): AsyncIterable<Buffer> {
  const stream = createReadStream(file, { highWaterMark: CHUNK_BYTES });
  // A failure destroys the last stream, and so reaches whoever iterates it.
  return gzipped ? pipeline(stream, createGunzip({ chunkSize: CHUNK_BYTES }), () => {}) : stream;
}

async function readSingleFile(
  chunks: AsyncIterable<Buffer>,
  name: string,
  collector: Collector,
): Promise<void> {
  const sink = collector.file(namesOf(name).at(-1) ?? name);
  try {
    for await (const chunk of chunks) sink?.write(chunk);
  } catch (error) {
    throw blameArchive(error);
  }
  sink?.end();
}

async function readUpload(file: string, name: string, collector: Collector): Promise<void> {
  const handle = await open(file);
  try {
    const { size } = await handle.stat();
    checkPackedSize(name, size);
    const { buffer } = await handle.read(Buffer.alloc(Math.min(size, HEAD_BYTES)));
    const { holds, gzipped } = formatOf(buffer, name);
    if (holds === 'zip') await readZip(handle.fd, size, collector);
    else if (holds === 'tar') await readTar(chunksOf(file, gzipped), collector);
    else await readSingleFile(chunksOf(file, gzipped), name.replace(/\.gz$/i, ''), collector);
  } finally {
    await handle.close();
  }
}

async function sha256Of(file: string): Promise<string> {
  const hash = createHash('sha256');
  for await (const chunk of chunksOf(file)) hash.update(chunk);
  return hash.digest('hex');
}

/** Writes what `fill` collects to a pack at `packFile`. A failure leaves no pack. */
export async function writePack<T>(
  packFile: string,
  name: string,
  fill: (collector: Collector) => Promise<T>,
) {
  const pack = new PackWriter(packFile);
  try {
    try {
      const collector = new Collector(pack);
      const result = await fill(collector);
      const manifest: Manifest = { files: await collector.finish() };
      if (manifest.files.length === 0) throw invalid(`${quoted(name)} has no files`);
      pack.flush();
      return { manifest, result };
    } finally {
      pack.close();
    }
  } catch (error) {
    await rm(packFile, { force: true });
    throw error;
  }
}

/**
 * Turns an upload (a zip, a tar, a tar.gz or one file) into a pack at `packFile`, and returns its manifest
 * and the upload's SHA-256. A bad upload gets a `Refusal` that names the cause, and leaves no pack.
 */
export async function packSource(upload: {
  file: string;
  /** As its sender named it. */
  name: string;
  packFile: string;
}): Promise<{ manifest: Manifest; sha256: string }> {
  const { file, name, packFile } = upload;
  const { manifest } = await writePack(packFile, name, (collector) => readUpload(file, name, collector));
  return { manifest, sha256: await sha256Of(file) };
}
