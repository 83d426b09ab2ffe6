import type { ClassicLevel } from 'classic-level';
import db, { type Index, type Item, type Range, type Table } from 'dynalite/db/index.js';
import { tableKey } from '#shared/contracts/resources.ts';

export type Level = ClassicLevel<string, Item>;

const PAGE_SIZE = 1024 * 1024;
const BOUNDS = ['gt', 'gte', 'lt', 'lte'] as const;

/** What starts the LevelDB key of each row of a table, or of one of its indexes. */
export const prefixOf = (table: string, index = '') => `${table}~${index}~`;

/**
 * dynalite tells rows with equal index keys apart by 24 bits of a hash, so that among a few thousand one
 * overwrites another. This ends in the item's whole key instead.
 */
export const indexKey = (item: Item, table: Table, index: Index) =>
  db.createKey(item, table, index.KeySchema) + db.createKey(item, table);

/** The LevelDB keys of the copies of an item, one in each index whose key attributes it has. */
export function indexRowsOf(item: Item | undefined, table: Table): string[] {
  if (!item) return [];
  return table.GlobalSecondaryIndexes.filter(({ KeySchema }) =>
    KeySchema.every(({ AttributeName }) => item[AttributeName]),
  ).map((index) => prefixOf(table.TableName, index.IndexName) + indexKey(item, table, index));
}

/** Reads from one snapshot, and stops at a full page: dynalite would read on and drop the rest. */
export async function* readPage(level: Level, prefix: string, range: Range): AsyncGenerator<Item> {
  const bounds = BOUNDS.filter((bound) => range[bound]).map((bound) => [bound, prefix + range[bound]]);
  const rows = level.values<string, Item>({ ...range, ...Object.fromEntries(bounds) });
  let size = 0;
  for await (const item of rows) {
    yield item;
    size += db.itemSize(item, true, true, tableKey.sort);
    if (size >= PAGE_SIZE) return;
  }
}
