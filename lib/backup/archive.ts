import { createReadStream, createWriteStream } from 'node:fs';
import { rename, rm } from 'node:fs/promises';
import { Readable } from 'node:stream';
import { json } from 'node:stream/consumers';
import { pipeline } from 'node:stream/promises';
import { createGunzip, createGzip } from 'node:zlib';
import { extract, pack } from 'tar-stream';
import { z } from 'zod';
import type { Row } from '#functions/store/rows.ts';
import { type Bucket, buckets, type Table, tables } from '#shared/contracts/resources.ts';
import { messageOf } from '#shared/domain/common/refusal.ts';

/** A backup is a tar.gz of these, with the header first and the totals last. */
export type Part =
  | { kind: 'header'; format: number; created: number }
  | { kind: 'rows'; table: Table; rows: Row[] }
  | { kind: 'blob'; bucket: Bucket; key: string; size: number; content: AsyncIterable<Uint8Array> }
  /** These blobs were deleted after they were copied. */
  | { kind: 'gone'; bucket: Bucket; keys: string[] }
  /** The rows so far changed while they were read. All of them follow again. */
  | { kind: 'again' }
  | { kind: 'totals'; rows: number; blobs: number };

/** Keeps `totals` to what a restore of the parts so far would hold. */
export function count(totals: { rows: number; blobs: number }, part: Part): void {
  if (part.kind === 'rows') totals.rows += part.rows.length;
  if (part.kind === 'again') totals.rows = 0;
  if (part.kind === 'blob') totals.blobs += 1;
  if (part.kind === 'gone') totals.blobs -= part.keys.length;
}

const Header = z.object({ kind: z.literal('header'), format: z.int(), created: z.int() });
const Note = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('gone'), bucket: z.enum(buckets), keys: z.array(z.string()) }),
  z.object({ kind: z.literal('again') }),
  z.object({ kind: z.literal('totals'), rows: z.int(), blobs: z.int() }),
]);
const Rows = z.array(
  z.record(z.string(), z.union([z.object({ S: z.string() }), z.object({ N: z.string() })])),
);

function entryOf(part: Part, position: number) {
  if (part.kind === 'blob') return { ...part, name: `blobs/${part.bucket}/${part.key}` };
  const bytes = Buffer.from(JSON.stringify(part.kind === 'rows' ? part.rows : part));
  const name = part.kind === 'rows' ? `tables/${part.table}/${position}.json` : `${part.kind}.json`;
  return { name, size: bytes.length, content: [bytes] };
}

/** The file appears whole or not at all, and for its owner alone: it holds clients' code. */
export async function writeArchive(file: string, parts: AsyncIterable<Part>): Promise<void> {
  const unfinished = `${file}.unfinished`;
  const tar = pack();
  async function fill() {
    let position = 0;
    for await (const part of parts) {
      const { name, size, content } = entryOf(part, position++);
      await pipeline(Readable.from(content), tar.entry({ name, size, mode: 0o600 }));
    }
    tar.finalize();
  }
  try {
    // One left by a kill, or put there by someone else, would keep its own mode.
    await rm(unfinished, { force: true });
    const output = createWriteStream(unfinished, { flags: 'wx', mode: 0o600, flush: true });
    await Promise.all([pipeline(tar, createGzip({ level: 3 }), output), fill()]);
    await rename(unfinished, file);
  } catch (error) {
    tar.destroy();
    await rm(unfinished, { force: true });
    throw error;
  }
}

async function partOf(name: string, size: number, content: AsyncIterable<Uint8Array>): Promise<Part> {
  const [folder, place, ...key] = name.split('/');
  if (folder === 'blobs')
    return { kind: 'blob', bucket: z.enum(buckets).parse(place), key: key.join('/'), size, content };
  if (folder === 'tables')
    return { kind: 'rows', table: z.enum(tables).parse(place), rows: Rows.parse(await json(content)) };
  return (name === 'header.json' ? Header : Note).parse(await json(content));
}

/** A blob's content must be read before the next part is asked for, or else is skipped. */
export async function* readArchive(file: string): AsyncGenerator<Part> {
  const tar = extract();
  const reading = pipeline(createReadStream(file), createGunzip(), tar);
  reading.catch(() => undefined);
  try {
    for await (const entry of tar) {
      yield await partOf(entry.header.name, entry.header.size ?? 0, entry as AsyncIterable<Uint8Array>);
      entry.resume();
    }
    await reading;
  } catch (error) {
    const cause =
      error instanceof z.ZodError || error instanceof SyntaxError ? 'it holds other files' : messageOf(error);
    throw new Error(`${file} is not a whole Assay backup: ${cause}`);
  }
}
