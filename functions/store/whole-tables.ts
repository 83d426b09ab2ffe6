import { setTimeout as sleep } from 'node:timers/promises';
import { BatchWriteItemCommand, ScanCommand, type WriteRequest } from '@aws-sdk/client-dynamodb';
import type { Host } from '#functions/integrations/host.ts';
import { type Table, tableName } from '#shared/contracts/resources.ts';
import { chunksOf } from './chunks.ts';
import { keyAttributes, type Row } from './rows.ts';

// For an operator's commands. No function may scan.

type Tables = Pick<Host, 'db' | 'stage'>;

const BATCH_SIZE = 25;

export async function* scanRows({ db, stage }: Tables, table: Table): AsyncGenerator<Row> {
  let ExclusiveStartKey: Row | undefined;
  do {
    const page = await db.send(
      new ScanCommand({ TableName: tableName(table, stage), ConsistentRead: true, ExclusiveStartKey }),
    );
    yield* page.Items ?? [];
    ExclusiveStartKey = page.LastEvaluatedKey;
  } while (ExclusiveStartKey);
}

async function writeInBatches({ db, stage }: Tables, table: Table, requests: WriteRequest[]): Promise<void> {
  const name = tableName(table, stage);
  for (let batch of chunksOf(requests, BATCH_SIZE)) {
    for (let attempt = 0; batch.length > 0; attempt++) {
      if (attempt > 0) await sleep(Math.min(10 * 2 ** attempt, 1000));
      const reply = await db.send(new BatchWriteItemCommand({ RequestItems: { [name]: batch } }));
      batch = reply.UnprocessedItems?.[name] ?? [];
    }
  }
}

export const putRows = (tables: Tables, table: Table, rows: Row[]) =>
  writeInBatches(
    tables,
    table,
    rows.map((Item) => ({ PutRequest: { Item } })),
  );

export const dropRows = (tables: Tables, table: Table, rows: Row[]) =>
  writeInBatches(
    tables,
    table,
    rows.map(({ pk, sk }) => ({
      DeleteRequest: { Key: keyAttributes({ pk: pk?.S ?? '', sk: sk?.S ?? '' }) },
    })),
  );
