import { firms } from '#functions/store/auth.ts';
import { inChunks } from '#functions/store/chunks.ts';
import { FORMAT_VERSION, formats } from '#functions/store/format.ts';
import { buckets, tables } from '#shared/contracts/resources.ts';
import { type Part, writeArchive } from './archive.ts';
import type { Installation } from './installation.ts';

const ROWS_PER_PART = 500;

/** Writes every row and blob to `file`, and counts them. */
export async function backUp(from: Installation, file: string) {
  const { host } = from;
  const format = (await formats.get(host, {})) ?? { version: FORMAT_VERSION };
  if (format.restoring || !(await firms.get(host, {})))
    throw new Error(`${from.name} holds no firm to back up`);
  const totals = { rows: 0, blobs: 0 };

  async function* parts(): AsyncGenerator<Part> {
    yield { kind: 'header', format: format.version, created: Date.now() };
    // A blob is written before the row that names it. So with rows first, no row of a running firm lacks its blob.
    for (const table of tables) {
      for await (const rows of inChunks(from.rows(table), ROWS_PER_PART)) {
        totals.rows += rows.length;
        yield { kind: 'rows', table, rows };
      }
    }
    for (const bucket of buckets) {
      for (const key of await host.blobs.list(bucket, '')) {
        const size = await host.blobs.size(bucket, key);
        const content = await host.blobs.stream(bucket, key);
        if (size === undefined || !content) continue;
        totals.blobs += 1;
        yield { kind: 'blob', bucket, key, size, content };
      }
    }
    yield { kind: 'totals', ...totals };
  }

  await writeArchive(file, parts());
  return totals;
}
