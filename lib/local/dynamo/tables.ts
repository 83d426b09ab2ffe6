import type { KeySchema, Table } from 'dynalite/db/index.js';
import { tableIndexes, tableKey, tableName, tables } from '#shared/contracts/resources.ts';

/** Every key of a table: its own, then its indexes'. */
export const keys = [tableKey, ...Object.values(tableIndexes)];

const keySchema = ({ partition, sort }: (typeof keys)[number]): KeySchema => [
  { AttributeName: partition, KeyType: 'HASH' },
  { AttributeName: sort, KeyType: 'RANGE' },
];

const describe = (TableName: string): Table => ({
  TableName,
  AttributeDefinitions: keys
    .flatMap(keySchema)
    .map(({ AttributeName }) => ({ AttributeName, AttributeType: 'S' })),
  KeySchema: keySchema(tableKey),
  GlobalSecondaryIndexes: Object.entries(tableIndexes).map(([IndexName, key]) => ({
    IndexName,
    KeySchema: keySchema(key),
    Projection: { ProjectionType: 'ALL' },
  })),
});

/** A stage's tables by name. On disk a table is only a prefix of keys, so there is nothing to create. */
export function describeTables(stage: string): ReadonlyMap<string, Table> {
  const names = tables.map((table) => tableName(table, stage));
  return new Map(names.map((name) => [name, describe(name)]));
}
