import type { Host } from '#functions/integrations/host.ts';
import type { Table } from '#shared/contracts/resources.ts';
import type { Write } from './commit.ts';
import { getRow } from './reads.ts';
import { type Key, overflowKey, overflows, type Row } from './rows.ts';

// A record too large for its row is a blob. When the record is replaced or removed, that blob is deleted.

/** The blobs of the large rows that this process has read lately. A save reads its row first, so it finds it here. */
const lately = new Map<string, { rev: number; blob: string }>();
const REMEMBERED = 10_000;

const nameOf = (table: Table, { pk, sk }: Key) => `${table}\n${pk}\n${sk}`;

/** The record in a row, as JSON. Undefined if it was removed just after the row was read. */
export async function jsonOf(host: Host, table: Table, row: Row): Promise<string | undefined> {
  if (row.data?.S !== undefined) return row.data.S;
  const [key, blob] = [{ pk: row.pk?.S ?? '', sk: row.sk?.S ?? '' }, row.overflow?.S ?? ''];
  const bytes = await host.blobs.get('overflow', blob);
  if (!bytes) {
    const present = await getRow(host, table, key);
    if (present?.overflow?.S !== blob) return present && jsonOf(host, table, present);
    throw new Error(`The record of row ${key.pk} ${key.sk} is missing from blob storage`);
  }
  lately.delete(nameOf(table, key));
  lately.set(nameOf(table, key), { rev: Number(row.rev?.N), blob });
  if (lately.size > REMEMBERED) lately.delete(lately.keys().next().value ?? '');
  return new TextDecoder().decode(bytes);
}

/**
 * The blobs that a committed transaction has left without a row. A blob is named by its content, which includes the
 * `rev`, so no later save can want it again. A record without a `rev` could, so replacing one frees nothing.
 */
export const replacedBy = (writes: readonly Write[]): string[] =>
  writes.flatMap((write) => {
    if ('check' in write) return [];
    const name = nameOf(write.table, 'put' in write ? write.put.key : write.delete);
    const before = lately.get(name);
    if (!before || ('put' in write && write.expect !== before.rev)) return [];
    lately.delete(name);
    return before.blob;
  });

/** The blobs of a cancelled transaction whose rows have moved on without them. */
export async function overtakenIn(host: Host, writes: readonly Write[]): Promise<string[]> {
  const blobs = [];
  for (const write of writes) {
    if (!('put' in write) || typeof write.expect !== 'number' || !overflows(write.put)) continue;
    const [row, blob] = [await getRow(host, write.table, write.put.key), overflowKey(write.table, write.put)];
    if (Number(row?.rev?.N) > write.expect && row?.overflow?.S !== blob) blobs.push(blob);
  }
  return blobs;
}
