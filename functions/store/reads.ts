import { setTimeout as sleep } from 'node:timers/promises';
import { BatchGetItemCommand, GetItemCommand, QueryCommand } from '@aws-sdk/client-dynamodb';
import type { Host } from '#functions/integrations/host.ts';
import {
  type Table,
  type TableIndex,
  tableIndexes,
  tableKey,
  tableName,
} from '#shared/contracts/resources.ts';
import { chunksOf } from './chunks.ts';
import { type Key, keyAttributes, type Row } from './rows.ts';

export async function getRow(host: Host, table: Table, key: Key): Promise<Row | undefined> {
  const TableName = tableName(table, host.stage);
  const { Item } = await host.db.send(
    new GetItemCommand({ TableName, Key: keyAttributes(key), ConsistentRead: true }),
  );
  return Item;
}

const identify = (row: Row) => JSON.stringify([row.pk?.S, row.sk?.S]);

/** The rows that exist, in the order of `keys`, each once. */
export async function getRows(host: Host, table: Table, keys: readonly Key[]): Promise<Row[]> {
  const name = tableName(table, host.stage);
  const wanted = new Map(keys.map(keyAttributes).map((key) => [identify(key), key]));
  const found = new Map<string, Row>();
  for (let Keys of chunksOf([...wanted.values()], 100)) {
    for (let attempt = 0; Keys.length > 0; attempt++) {
      if (attempt > 0) await sleep(Math.min(10 * 2 ** attempt, 1000));
      const reply = await host.db.send(
        new BatchGetItemCommand({ RequestItems: { [name]: { Keys, ConsistentRead: true } } }),
      );
      for (const row of reply.Responses?.[name] ?? []) found.set(identify(row), row);
      Keys = reply.UnprocessedKeys?.[name]?.Keys ?? [];
    }
  }
  return [...wanted.keys()].map((id) => found.get(id)).filter((row) => row !== undefined);
}

/** The rows of one partition whose sort keys start with `prefix`. */
export interface Range {
  pk: string;
  prefix?: string;
  /** An index lags behind its table, so it never decides access. */
  index?: TableIndex;
  descending?: boolean;
}

export interface Window {
  /** Start behind this position, which is a sort key without the range's prefix. */
  after?: string;
  /** How many rows the caller expects to need. More are fetched if it reads on. */
  expected?: number;
}

const LAST_CHARACTER = '\u{10FFFF}';

export async function* queryRows(host: Host, table: Table, range: Range, { after, expected }: Window = {}) {
  const { pk, prefix = '', index, descending = false } = range;
  const { partition, sort } = index ? tableIndexes[index] : tableKey;
  // A key can't be empty, so the lowest bound of all is the first control character.
  const low = (descending ? prefix : prefix + (after ?? '')) || '\u0001';
  const high = prefix + (descending ? (after ?? LAST_CHARACTER) : LAST_CHARACTER);

  let start: Row | undefined;
  do {
    const reply = await host.db.send(
      new QueryCommand({
        TableName: tableName(table, host.stage),
        IndexName: index,
        ConsistentRead: !index,
        KeyConditionExpression: '#pk = :pk AND #sk BETWEEN :low AND :high',
        ExpressionAttributeNames: { '#pk': partition, '#sk': sort },
        ExpressionAttributeValues: { ':pk': { S: pk }, ':low': { S: low }, ':high': { S: high } },
        ScanIndexForward: !descending,
        ExclusiveStartKey: start,
        Limit: expected && (start ? Math.max(expected, 200) : expected + 2),
      }),
    );
    for (const row of reply.Items ?? []) {
      const position = row[sort]?.S?.slice(prefix.length) ?? '';
      if (position !== after) yield { row, position };
    }
    start = reply.LastEvaluatedKey;
  } while (start);
}
