import { createHash } from 'node:crypto';
import { type FileHandle, open, readdir, stat } from 'node:fs/promises';
import { join } from 'node:path';
import type { Readable } from 'node:stream';
import type { Bucket } from '#shared/contracts/resources.ts';
import { invalid } from '#shared/domain/common/refusal.ts';
import { type Content, type Disk, ifMissing } from './disk.ts';

/** S3's limit. It holds here too, so that a longer key fails a test and not a deployment. */
const MAX_KEY_BYTES = 1024;
const LENGTH_BYTES = 2;
/** Enough folders that a listing reads little else, and few enough for any system's limit on paths. */
const FOLDER_DEPTH = 4;

const sha256 = (text: string) => createHash('sha256').update(text).digest('hex');
const headerSize = (key: string) => LENGTH_BYTES + Buffer.byteLength(key);

export function checkKey(key: string): void {
  if (key === '' || Buffer.byteLength(key) > MAX_KEY_BYTES) {
    throw invalid(`A stored file's key must be 1 to ${MAX_KEY_BYTES} bytes long`);
  }
}

function headerOf(key: string): Buffer {
  checkKey(key);
  const header = Buffer.alloc(headerSize(key));
  header.writeUInt16BE(header.write(key, LENGTH_BYTES));
  return header;
}

async function readAt(file: FileHandle, position: number, size: number): Promise<Buffer> {
  const { buffer, bytesRead } = await file.read(Buffer.alloc(size), 0, size, position);
  return buffer.subarray(0, bytesRead);
}

async function withFile<T>(path: string, use: (file: FileHandle) => Promise<T>): Promise<T | undefined> {
  const file = await open(path).catch(ifMissing);
  return file && use(file).finally(() => file.close());
}

async function readKey(file: FileHandle): Promise<Buffer> {
  const header = await readAt(file, 0, LENGTH_BYTES + MAX_KEY_BYTES);
  return header.subarray(LENGTH_BYTES, LENGTH_BYTES + header.readUInt16BE());
}

async function* keysUnder(folder: string): AsyncGenerator<Buffer> {
  for (const entry of (await readdir(folder, { withFileTypes: true }).catch(ifMissing)) ?? []) {
    // File managers leave files of their own, such as .DS_Store.
    if (!/^[0-9a-f]+$/.test(entry.name)) continue;
    const path = join(folder, entry.name);
    if (entry.isDirectory()) {
      yield* keysUnder(path);
    } else {
      const key = await withFile(path, readKey);
      if (key) yield key;
    }
  }
}

/**
 * One file for each blob. Paths are made of hashes alone, so no key can leave the folder or meet a file
 * system's rules on length, case or reserved names. The key itself heads the file, after its length.
 */
export function blobFiles(root: string, disk: Disk) {
  function folderOf(bucket: Bucket, key: string): string {
    const folders = key.split('/').slice(0, -1).slice(0, FOLDER_DEPTH);
    return join(root, bucket, ...folders.map((name) => sha256(name).slice(0, 8)));
  }
  const pathOf = (bucket: Bucket, key: string) => join(folderOf(bucket, key), sha256(key));

  return {
    write: async (bucket: Bucket, key: string, content: Content) =>
      disk.write(pathOf(bucket, key), headerOf(key), content),

    read: (bucket: Bucket, key: string, range = { offset: 0, size: Infinity }) =>
      withFile(pathOf(bucket, key), async (file) => {
        const start = headerSize(key) + range.offset;
        const left = Math.max(0, (await file.stat()).size - start);
        return readAt(file, start, Math.min(range.size, left));
      }),

    /** The size and the content are of the same version, even if the blob is replaced meanwhile. */
    async open(bucket: Bucket, key: string): Promise<{ size: number; content: Readable } | undefined> {
      const file = await open(pathOf(bucket, key)).catch(ifMissing);
      if (!file) return undefined;
      const start = headerSize(key);
      return { size: (await file.stat()).size - start, content: file.createReadStream({ start }) };
    },

    async size(bucket: Bucket, key: string): Promise<number | undefined> {
      const file = await stat(pathOf(bucket, key)).catch(ifMissing);
      return file && file.size - headerSize(key);
    },

    /** In the order of their UTF-8 bytes, as on S3. */
    async list(bucket: Bucket, prefix: string): Promise<string[]> {
      const keys: Buffer[] = [];
      for await (const key of keysUnder(folderOf(bucket, prefix))) keys.push(key);
      return keys
        .sort(Buffer.compare)
        .map(String)
        .filter((key) => key.startsWith(prefix));
    },

    delete: (bucket: Bucket, keys: readonly string[]) => disk.remove(keys.map((key) => pathOf(bucket, key))),
  };
}

export type BlobFiles = ReturnType<typeof blobFiles>;
