import type { Host } from '#functions/integrations/host.ts';
import type { Table } from '#shared/contracts/resources.ts';
import { formatBytes } from '#shared/domain/common/limits.ts';
import { tooLarge } from '#shared/domain/common/refusal.ts';
import { chunksOf } from './chunks.ts';
import { commit, MAX_WRITES, retrying, type Write } from './commit.ts';
import { jsonOf } from './overflow.ts';
import { getRow, getRows, queryRows, type Range, type Window } from './reads.ts';
import type { IndexKeys, Key, Row } from './rows.ts';

interface Layout<T, Id> {
  table: Table;
  key: (id: Id) => Key;
  indexes?: (record: T) => IndexKeys;
  maxBytes?: number;
  /** Gives each record's overflow blobs a folder of their own, so that they can go when it does. */
  folder?: (id: Id) => string;
  /** Fills in what a record lacks because it was stored before the field existed. */
  complete?: (stored: T) => T;
}

/** A record in a list, with what a page needs to know: where it stands, and what it weighs. */
export interface Entry<T> {
  record: T;
  position: string;
  size: number;
}

/** Records in order, read lazily from wherever a window starts. */
export type Listing<T> = (window?: Window) => AsyncIterable<Entry<T>>;

export async function allOf<T>(listing: Listing<T>): Promise<T[]> {
  const records: T[] = [];
  for await (const { record } of listing()) records.push(record);
  return records;
}

const revOf = (record: object) =>
  'rev' in record && typeof record.rev === 'number' ? record.rev : undefined;

/** One kind of record, found by its fields `IdField`. Reads run at once; writes are values for `commit`. */
export function entity<T extends object, IdField extends keyof T = never>(
  layout: Layout<T, Pick<T, IdField>>,
) {
  type Id = Pick<T, IdField>;
  const { table, key, indexes, folder, maxBytes = Number.POSITIVE_INFINITY } = layout;

  const parse = (json: string): T => (layout.complete ? layout.complete(JSON.parse(json)) : JSON.parse(json));
  async function decode(host: Host, row: Row): Promise<T | undefined> {
    const json = await jsonOf(host, table, row);
    return json === undefined ? undefined : parse(json);
  }

  function put(record: T, expect?: Write['expect']): Write {
    const json = JSON.stringify(record);
    if (Buffer.byteLength(json) > maxBytes) {
      throw tooLarge(`Together, the fields of one record may not pass the limit of ${formatBytes(maxBytes)}`);
    }
    return {
      table,
      expect,
      put: {
        key: key(record),
        indexes: indexes?.(record) ?? {},
        rev: revOf(record),
        json,
        folder: folder?.(record),
      },
    };
  }

  return {
    async get(host: Host, id: Id): Promise<T | undefined> {
      const row = await getRow(host, table, key(id));
      return row && decode(host, row);
    },

    /** Those that exist, in order. */
    async getMany(host: Host, ids: readonly Id[]): Promise<T[]> {
      const rows = await getRows(host, table, ids.map(key));
      return (await Promise.all(rows.map((row) => decode(host, row)))).filter(
        (record) => record !== undefined,
      );
    },

    list: (host: Host, range: Range): Listing<T> =>
      async function* (window) {
        for await (const { row, position } of queryRows(host, table, range, window)) {
          const json = await jsonOf(host, table, row);
          if (json !== undefined) yield { record: parse(json), position, size: Buffer.byteLength(json) };
        }
      },

    /** Writes the record whatever is there. */
    put: (record: T) => put(record),

    /** Writes the record's next revision. It expects the one before, or for revision 1, no row. */
    save: (record: T & { rev: number }) => put(record, record.rev === 1 ? 'absent' : record.rev - 1),

    /** Holds a transaction to a record that it has read but doesn't change. */
    unchanged: (record: T & { rev: number }): Write => ({ table, check: key(record), expect: record.rev }),

    remove: (id: Id): Write => ({ table, delete: key(id) }),

    /** Writes, in chunks, those of `records` that have no row. Repeating it undoes no edit made meanwhile. */
    async addMissing(host: Host, records: readonly T[]): Promise<void> {
      for (const chunk of chunksOf(records, MAX_WRITES)) {
        await retrying(async () => {
          const rows = await getRows(host, table, chunk.map(key));
          const present = new Set(rows.map((row) => `${row.pk?.S}\n${row.sk?.S}`));
          const missing = chunk.filter((record) => !present.has(`${key(record).pk}\n${key(record).sk}`));
          await commit(
            host,
            missing.map((record) => put(record, 'absent')),
          );
        });
      }
    },
  };
}
