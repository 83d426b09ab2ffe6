import { createHash } from 'node:crypto';
import type { AttributeValue } from '@aws-sdk/client-dynamodb';
import type { Host } from '#functions/integrations/host.ts';
import { type Table, type TableIndex, tableIndexes } from '#shared/contracts/resources.ts';
import { keysOf } from '#shared/domain/common/fields.ts';

export interface Key {
  pk: string;
  sk: string;
}

export type IndexKeys = Partial<Record<TableIndex, Key>>;

/**
 * A row is its keys, its `rev`, and the record as JSON in `data`. As one string a record has an exact
 * size, no limit on nesting and no reserved names, and it parses several times faster than a map.
 */
export type Row = Record<string, AttributeValue>;

/** A larger record goes to a blob. At this size, any 100 rows fit the 4 MB of one transaction. */
const MAX_ROW_BYTES = 32 * 1024;

/** Makes any text, however long or odd, fit for a key. */
export const hashOf = (text: string) => createHash('sha256').update(text).digest('hex');

/** Pads a count or a time, so that keys sort as the numbers do. */
export const sortable = (value: number | string) => String(value).padStart(15, '0');

/** In each table, all that belongs to one project shares this partition key. */
export const projectPartition = (pid: string) => `project#${pid}`;

export const keyAttributes = ({ pk, sk }: Key): Row => ({ pk: { S: pk }, sk: { S: sk } });

export const overflowPrefix = (table: Table, folder: string) => `${table}/${hashOf(folder)}/`;

/** Named by its content, so the blob of a row that is being replaced stays whole if that write fails. */
export const overflowKey = (
  table: Table,
  { key, json, folder = key.pk }: Pick<Stored, 'key' | 'json' | 'folder'>,
) => overflowPrefix(table, folder) + hashOf(json);

export interface Stored {
  key: Key;
  indexes: IndexKeys;
  rev?: number;
  json: string;
  /** Where its blobs go, if not with its partition's. */
  folder?: string;
}

export const overflows = ({ json }: Stored) => Buffer.byteLength(json) > MAX_ROW_BYTES;

export async function toRow(host: Host, table: Table, stored: Stored): Promise<Row> {
  const { key, indexes, rev, json } = stored;
  const row = keyAttributes(key);
  if (rev !== undefined) row.rev = { N: String(rev) };
  for (const index of keysOf(tableIndexes)) {
    const { pk, sk } = indexes[index] ?? {};
    if (pk && sk)
      Object.assign(row, {
        [tableIndexes[index].partition]: { S: pk },
        [tableIndexes[index].sort]: { S: sk },
      });
  }
  if (!overflows(stored)) return { ...row, data: { S: json } };

  const blob = overflowKey(table, stored);
  await host.blobs.put('overflow', blob, json);
  return { ...row, overflow: { S: blob } };
}
