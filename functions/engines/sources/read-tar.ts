import { Parser, type ReadEntry } from 'tar';
import { limits } from '#shared/domain/common/limits.ts';
import { invalid } from '#shared/domain/common/refusal.ts';
import type { Entries } from './collector.ts';
import { blameArchive, corrupt, quoted, unpacksTooLarge } from './refusals.ts';

/** Headers, padding and left-out files never reach the pack, but a bomb can hide in them all the same. */
const maxStreamBytes = () => limits.unpackedSourceBytes + 4096 * limits.sourceFiles;

function collect(entry: ReadEntry, collector: Entries): void {
  const { type, path, linkpath = '' } = entry;
  if (entry.size > limits.unpackedSourceBytes) throw unpacksTooLarge(path);
  if (type === 'Directory' || type === 'GNUDumpDir') collector.folder(path);
  else if (type === 'SymbolicLink') collector.link('symlink', path, linkpath);
  else if (type === 'Link') collector.link('hardlink', path, linkpath);
  else if (type === 'File' || type === 'OldFile' || type === 'ContiguousFile') {
    const sink = collector.file(path);
    if (sink) entry.on('end', sink.end).on('data', sink.write);
  }
  entry.resume();
}

/** Reads an uncompressed tar stream. Devices and pipes are left out. */
export async function readTar(chunks: AsyncIterable<Buffer>, collector: Entries): Promise<void> {
  let current: string | undefined;
  let closed = false;
  let ended = false;
  let bytes = 0;

  // The parser is synchronous while entries flow, so whatever its listeners throw comes out of `write`.
  const parser = new Parser({ strict: true, brotli: false, zstd: false })
    .on('entry', (entry: ReadEntry) => {
      current = entry.path;
      closed = false;
      collect(entry, collector);
    })
    .on('ignoredEntry', ({ path, type }: ReadEntry) => {
      throw invalid(`The entry ${quoted(path)} is of a kind that Assay can't read (${type})`);
    })
    .on('nullBlock', () => {
      closed = true;
    })
    .on('eof', () => {
      ended = true;
    })
    .on('error', (error: Error) => {
      throw corrupt(error.message.replace(/^TAR_\w+: /, ''), current);
    });

  try {
    for await (const chunk of chunks) {
      bytes += chunk.length;
      if (bytes > maxStreamBytes()) throw unpacksTooLarge(current);
      // What follows the end is still read, for gzip's checksum, but the parser would only hoard it.
      if (!ended) parser.write(chunk);
    }
  } catch (error) {
    throw blameArchive(error, current);
  }
  if (!closed) throw corrupt('unexpected end of file', current);
}
