import { isUtf8 } from 'node:buffer';
import { readSync } from 'node:fs';
import { Readable } from 'node:stream';
import { crc32, inflateRawSync } from 'node:zlib';
import yauzl, { type Entry, type ZipFile } from 'yauzl';
import { limits } from '#shared/domain/common/limits.ts';
import { invalid } from '#shared/domain/common/refusal.ts';
import type { Collector } from './collector.ts';
import { CHUNK_BYTES, readRange } from './pack-writer.ts';
import { entryPath, isClutter } from './paths.ts';
import { blameArchive, corrupt, quoted, tooMany, unpacksTooLarge } from './refusals.ts';

const UTF8_FLAG = 0x800;
const DIRECTORY_RECORD = Buffer.from('PK\x01\x02');
const STORED = 0;
const METHODS: Record<number, string> = {
  9: 'Deflate64',
  12: 'bzip2',
  14: 'LZMA',
  93: 'zstd',
  95: 'xz',
  98: 'PPMd',
};
/** Room for folders, git's objects and macOS's twin of every file. */
const ENTRIES_PER_FILE = 5;

/** yauzl reads three small headers for each entry, which is several times faster without the thread pool. */
class Reader extends yauzl.RandomAccessReader {
  constructor(private readonly fd: number) {
    super();
  }

  override _readStreamForRange(start: number, end: number): Readable {
    return Readable.from(readRange(this.fd, start, end - start), { objectMode: false });
  }

  override read(
    buffer: Buffer,
    offset: number,
    length: number,
    position: number,
    done: (error: Error | null, bytesRead?: number) => void,
  ): void {
    try {
      setImmediate(done, null, readSync(this.fd, buffer, offset, length, position));
    } catch (error) {
      setImmediate(done, error as Error);
    }
  }
}

/** The standard has UTF-8 and CP437, but many tools write UTF-8 without setting its flag. */
const nameOf = ({ fileNameRaw: raw, extraFields }: Entry) =>
  yauzl.getFileNameLowLevel(isUtf8(raw) ? UTF8_FLAG : 0, raw, extraFields, false);

const readBytes = (fd: number, offset: number, size: number) =>
  Buffer.concat([...readRange(fd, offset, size)]);

const spelling = (name: Buffer) => name.toString('latin1').replaceAll('\\', '/');

const unixTypeOf = (entry: Entry) => (entry.externalFileAttributes >>> 16) & 0o170000;
const isSymlink = (entry: Entry) => unixTypeOf(entry) === 0o120000;
const isFolder = (entry: Entry, name: string) =>
  name.endsWith('/') ||
  (entry.uncompressedSize === 0 &&
    (unixTypeOf(entry) === 0o040000 || (entry.externalFileAttributes & 0x10) > 0));

/** Reads the directory first, so that most refusals come before anything is unpacked. */
async function listEntries(zip: ZipFile, fd: number): Promise<{ entry: Entry; name: string }[]> {
  if (zip.entryCount > limits.sourceFiles * ENTRIES_PER_FILE) throw tooMany('file');
  const listed = [];
  let files = 0;
  let bytes = 0;
  for await (const entry of zip.eachEntry()) {
    const name = nameOf(entry);
    if (isClutter(entryPath(name))) continue;
    listed.push({ entry, name });
    if (isFolder(entry, name)) continue;
    if (entry.isEncrypted())
      throw invalid(`The zip is encrypted at ${quoted(name)}. Upload it without a password`);
    if (!entry.canDecodeFileData()) {
      const method = METHODS[entry.compressionMethod] ?? `method ${entry.compressionMethod}`;
      throw invalid(
        `${quoted(name)} is compressed with ${method}. Make the zip with Deflate, the usual method`,
      );
    }
    bytes += entry.uncompressedSize;
    if (bytes > limits.unpackedSourceBytes) throw unpacksTooLarge(name);
    if (++files > limits.sourceFiles) throw tooMany('file');
  }
  // yauzl trusts the count of entries, which some tools let overflow. The rest would go missing unseen.
  const next = readBytes(fd, Number(zip.readEntryCursor), DIRECTORY_RECORD.length);
  if (next.equals(DIRECTORY_RECORD)) throw corrupt('it has more entries than it declares');
  return listed;
}

/** A stream for each small file would cost more than inflating it. */
async function chunksOf(zip: ZipFile, fd: number, entry: Entry): Promise<AsyncIterable<Buffer> | Buffer[]> {
  const { fileDataStart, fileName } = await zip.readLocalFileHeaderPromise(entry);
  // No checksum covers names, but each is stored twice.
  if (spelling(fileName) !== spelling(entry.fileNameRaw)) throw new Error('it has two different names');
  const isLarge = Math.max(entry.compressedSize, entry.uncompressedSize) > CHUNK_BYTES;
  if (isLarge) return zip.openReadStreamPromise(entry);
  const data = readBytes(fd, fileDataStart, entry.compressedSize);
  if (entry.compressionMethod === STORED || data.length === 0) return [data];
  return [inflateRawSync(data, { maxOutputLength: entry.uncompressedSize + 1 })];
}

/** Hands on an entry's bytes, and stops as soon as there are more than it declares. */
async function readEntry(
  zip: ZipFile,
  fd: number,
  entry: Entry,
  write: (chunk: Buffer) => void,
): Promise<void> {
  let size = 0;
  let checksum = 0;
  try {
    for await (const chunk of await chunksOf(zip, fd, entry)) {
      size += chunk.length;
      if (size > entry.uncompressedSize) break;
      if (chunk.length > 0) checksum = crc32(chunk, checksum);
      write(chunk);
    }
  } catch (error) {
    const overflowed =
      error instanceof RangeError && 'code' in error && error.code === 'ERR_BUFFER_TOO_LARGE';
    if (!overflowed) throw error;
    size = Number.POSITIVE_INFINITY;
  }
  if (size !== entry.uncompressedSize) throw new Error('its size is not the one that it declares');
  if (checksum !== entry.crc32) throw new Error('its CRC does not match its content');
}

export async function readZip(fd: number, size: number, collector: Collector): Promise<void> {
  let current: string | undefined;
  try {
    const zip = await yauzl.fromRandomAccessReaderPromise(new Reader(fd), size, {
      autoClose: false,
      decodeStrings: false,
      validateEntrySizes: false,
    });
    for (const { entry, name } of await listEntries(zip, fd)) {
      current = name;
      if (isFolder(entry, name)) collector.folder(name);
      else if (isSymlink(entry)) {
        if (entry.uncompressedSize > CHUNK_BYTES) throw corrupt('the link is too long', name);
        const chunks: Buffer[] = [];
        await readEntry(zip, fd, entry, (chunk) => chunks.push(chunk));
        collector.link('symlink', name, Buffer.concat(chunks).toString());
      } else {
        const sink = collector.file(name);
        if (sink) await readEntry(zip, fd, entry, sink.write).then(sink.end);
      }
    }
  } catch (error) {
    throw blameArchive(error, current);
  }
}
