import { setTimeout as sleep } from 'node:timers/promises';
import { type Host, hostWith } from '#functions/integrations/host.ts';
import { firms } from '#functions/store/auth.ts';
import { inChunks } from '#functions/store/chunks.ts';
import { write } from '#functions/store/commit.ts';
import { FORMAT_VERSION, formats } from '#functions/store/format.ts';
import { endPause, isPauseRow, PAUSE_LAG_MS, pauseUntil } from '#functions/store/pause.ts';
import { hashOf, type Row } from '#functions/store/rows.ts';
import { type Bucket, buckets, type Table, tables } from '#shared/contracts/resources.ts';
import { count, type Part, writeArchive } from './archive.ts';
import type { Installation } from './installation.ts';

const ROWS_PER_PART = 500;
const ATTEMPTS = 6;
const LEASE_MS = 60_000;

/** Holds saves back until the function that it gives is called. */
async function pause(host: Host): Promise<() => Promise<void>> {
  const operator = hostWith(host, { backedUpLive: false });
  const renew = () => write(operator, [pauseUntil(Date.now() + LEASE_MS)]);
  let renewal = renew();
  await renewal;
  const timer = setInterval(() => {
    // If it lapses, the next comparison fails.
    renewal = renew().catch(() => undefined);
  }, LEASE_MS / 3);
  await sleep(PAUSE_LAG_MS);
  return async () => {
    clearInterval(timer);
    await renewal;
    await write(operator, [endPause]);
  };
}

/** One pass over the tables. Two passes have the same `digest` if they met the same rows, in whatever order. */
function readingOf(from: Installation) {
  const reading = { digest: 0n, parts };
  async function* rowsOf(table: Table): AsyncGenerator<Row> {
    for await (const row of from.rows(table)) {
      if (isPauseRow(row)) continue;
      reading.digest += BigInt(
        `0x${hashOf(JSON.stringify([table, row.pk, row.sk, row.data ?? row.overflow]))}`,
      );
      yield row;
    }
  }
  async function* parts(): AsyncGenerator<Part> {
    for (const table of tables)
      for await (const rows of inChunks(rowsOf(table), ROWS_PER_PART)) yield { kind: 'rows', table, rows };
  }
  return reading;
}

/** Copies the blobs that `copied` lacks, and names those in it that are gone. */
async function* newBlobs({ blobs }: Host, copied: Map<Bucket, Set<string>>): AsyncGenerator<Part> {
  for (const bucket of buckets) {
    const [known, present] = [copied.get(bucket) ?? new Set<string>(), new Set(await blobs.list(bucket, ''))];
    for (const key of present) {
      if (known.has(key)) continue;
      const size = await blobs.size(bucket, key);
      const content = size === undefined ? undefined : await blobs.stream(bucket, key);
      if (size === undefined || !content) present.delete(key);
      else yield { kind: 'blob', bucket, key, size, content };
    }
    const keys = [...known].filter((key) => !present.has(key));
    if (keys.length > 0) yield { kind: 'gone', bucket, keys };
    copied.set(bucket, present);
  }
}

/**
 * The tables are read one after another while people may be saving. If a second pass finds just the same rows, they
 * all stood so between the two, which is when the last blobs are copied. If not, saves are held back for another try.
 */
async function* stateOf(from: Installation, onPause?: () => void): AsyncGenerator<Part> {
  const { host } = from;
  const copied = new Map<Bucket, Set<string>>();
  let resume: (() => Promise<void>) | undefined;
  // The bulk of it comes first, so that nobody waits for it.
  yield* newBlobs(host, copied);
  try {
    for (let attempt = 1; attempt <= ATTEMPTS; attempt++) {
      const [first, second] = [readingOf(from), readingOf(from)];
      yield* first.parts();
      if (!host.backedUpLive) return;
      yield* newBlobs(host, copied);
      for await (const _part of second.parts());
      if (first.digest === second.digest) return;
      yield { kind: 'again' };
      if (!resume) onPause?.();
      resume ??= await pause(host);
    }
    throw new Error(
      `${from.name} kept changing, though saves were held back. Deploy this version, and try again`,
    );
  } finally {
    await resume?.();
  }
}

/** Writes every row and blob to `file`, as they stood at one moment, and counts them. */
export async function backUp(from: Installation, file: string, onPause?: () => void) {
  const { host } = from;
  const format = (await formats.get(host, {})) ?? { version: FORMAT_VERSION };
  if (format.restoring || !(await firms.get(host, {})))
    throw new Error(`${from.name} holds no firm to back up`);
  const totals = { rows: 0, blobs: 0 };

  async function* parts(): AsyncGenerator<Part> {
    yield { kind: 'header', format: format.version, created: Date.now() };
    for await (const part of stateOf(from, onPause)) {
      count(totals, part);
      yield part;
    }
    yield { kind: 'totals', ...totals };
  }

  await writeArchive(file, parts());
  return totals;
}
