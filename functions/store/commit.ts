import { setTimeout as sleep } from 'node:timers/promises';
import {
  TransactionCanceledException,
  type TransactWriteItem,
  TransactWriteItemsCommand,
} from '@aws-sdk/client-dynamodb';
import type { Host } from '#functions/integrations/host.ts';
import { logger } from '#functions/integrations/logger.ts';
import { type Table, tableName } from '#shared/contracts/resources.ts';
import { Refusal, tooLarge } from '#shared/domain/common/refusal.ts';
import { type Key, keyAttributes, overflowKey, overflows, type Stored, toRow } from './rows.ts';

export const MAX_WRITES = 100;

/** One row's part in a transaction. Entities make these. */
export type Write = ({ put: Stored } | { delete: Key } | { check: Key }) & {
  table: Table;
  /** The row must be absent, or still have this `rev`. */
  expect?: 'absent' | number;
  /** A head start on work that this write leaves owed. If it fails or is slow, a worker does that work later. */
  afterCommit?: (host: Host) => Promise<void>;
  /** A message to the outside, which a muted host leaves out. */
  outgoing?: true;
};

/** Someone else wrote a row between our read and our commit. Nothing was written. */
export class Contention extends Refusal {
  constructor() {
    super(409, 'Too many people are changing this at once. Nothing was saved; try again');
  }
}

function conditionOf(expect: Write['expect']) {
  if (expect === 'absent') return { ConditionExpression: 'attribute_not_exists(pk)' };
  if (expect === undefined) return { ConditionExpression: undefined };
  return { ConditionExpression: 'rev = :rev', ExpressionAttributeValues: { ':rev': { N: String(expect) } } };
}

async function actionOf(host: Host, write: Write): Promise<TransactWriteItem> {
  const action = { TableName: tableName(write.table, host.stage), ...conditionOf(write.expect) };
  if ('put' in write) return { Put: { ...action, Item: await toRow(host, write.table, write.put) } };
  if ('delete' in write) return { Delete: { ...action, Key: keyAttributes(write.delete) } };
  return { ConditionCheck: { ...action, Key: keyAttributes(write.check) } };
}

const WORTH_RETRYING = ['ConditionalCheckFailed', 'TransactionConflict', 'ThrottlingError'];

const isContention = (error: unknown) =>
  error instanceof TransactionCanceledException &&
  error.CancellationReasons?.some(({ Code = '' }) => WORTH_RETRYING.includes(Code));

/** Well inside the gateway's 30 s, so that a change that has committed is never answered with a timeout. */
const HEAD_START_MS = 10_000;

async function headStart(work: Promise<void>): Promise<void> {
  const done = new AbortController();
  const settled = work.catch((error: unknown) => logger.warn('Left for a worker to finish', { error }));
  await Promise.race([settled, sleep(HEAD_START_MS, undefined, { signal: done.signal })]).finally(() =>
    done.abort(),
  );
}

/** A message that was never owed has no row, so nothing else would ever find its blob. */
async function dropUnsent(host: Host, writes: readonly Write[]): Promise<void> {
  const blobs = writes.flatMap((write) =>
    write.outgoing && 'put' in write && overflows(write.put) ? overflowKey(write.table, write.put) : [],
  );
  if (blobs.length > 0) await host.blobs.delete('overflow', blobs);
}

/** Applies all of `writes` or none. Call it inside `retrying`, with the reads that the writes rest on. */
export async function commit(host: Host, wanted: readonly Write[]): Promise<void> {
  const writes = wanted.filter(({ outgoing }) => !(outgoing && host.muted));
  if (writes.length === 0) return;
  if (writes.length > MAX_WRITES) throw tooLarge('Too many changes for one save. Make them in smaller steps');

  const TransactItems = await Promise.all(writes.map((write) => actionOf(host, write)));
  await host.db.send(new TransactWriteItemsCommand({ TransactItems })).catch(async (error: unknown) => {
    if (!isContention(error)) throw error;
    await dropUnsent(host, writes);
    throw new Contention();
  });
  for (const { afterCommit } of writes) if (afterCommit) await headStart(afterCommit(host));
}

const ATTEMPTS = 30;

/** Runs a read, decide and commit step again, on fresh reads, for as long as other writers get in first. */
export async function retrying<T>(step: () => Promise<T>): Promise<T> {
  for (let attempt = 1; ; attempt++) {
    try {
      return await step();
    } catch (error) {
      if (!(error instanceof Contention) || attempt === ATTEMPTS) throw error;
      await sleep(Math.random() * Math.min(10 * 2 ** attempt, 1000));
    }
  }
}

/** Commits writes that rest on no read. DynamoDB can still cancel them for a transaction in progress. */
export const write = (host: Host, writes: readonly Write[]) => retrying(() => commit(host, writes));
