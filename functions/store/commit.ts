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
import { fenceChecks, ownerOfRow, Purged } from './fences.ts';
import { overtakenIn, replacedBy } from './overflow.ts';
import { isPaused } from './pause.ts';
import { type Key, keyAttributes, overflowKey, overflows, type Stored, toRow } from './rows.ts';

const MAX_ITEMS = 100;

/** How many writes to put in one transaction. The rest of its room is for a receipt, and for checking fences. */
export const MAX_WRITES = 96;

/** One row's part in a transaction. Entities make these. */
export type Write = ({ put: Stored } | { delete: Key } | { check: Key }) & {
  table: Table;
  /** The row must be absent, or still have this `rev`. */
  expect?: 'absent' | number | { absentOrBelow: number };
  /** What to throw if it is not as expected, where trying again would not help. */
  orElse?: () => Refusal;
  /** A head start on work that this write leaves owed. If it fails or is slow, a worker does that work later. */
  afterCommit?: (host: Host) => Promise<void>;
  /** A message to the outside, which a muted host leaves out. */
  outgoing?: true;
};

/** Sees each transaction of a request before it is sent, and may add to it. The request's host carries it. */
export type Witness = (writes: readonly Write[], answer: unknown) => Promise<Write[]>;

/** Someone else wrote a row between our read and our commit. Nothing was written. */
export class Contention extends Refusal {
  constructor(status = 409, cause = 'Too many people are changing this at once') {
    super(status, `${cause}. Nothing was saved; try again`);
  }
}

function conditionOf(expect: Write['expect']) {
  if (expect === 'absent') return { ConditionExpression: 'attribute_not_exists(pk)' };
  if (expect === undefined) return { ConditionExpression: undefined };
  const [ConditionExpression, rev] =
    typeof expect === 'number'
      ? ['rev = :rev', expect]
      : ['attribute_not_exists(pk) OR rev < :rev', expect.absentOrBelow];
  return { ConditionExpression, ExpressionAttributeValues: { ':rev': { N: String(rev) } } };
}

async function actionOf(host: Host, write: Write): Promise<TransactWriteItem> {
  const action = { TableName: tableName(write.table, host.stage), ...conditionOf(write.expect) };
  if ('put' in write) return { Put: { ...action, Item: await toRow(host, write.table, write.put) } };
  if ('delete' in write) return { Delete: { ...action, Key: keyAttributes(write.delete) } };
  return { ConditionCheck: { ...action, Key: keyAttributes(write.check) } };
}

const WORTH_RETRYING = ['ConditionalCheckFailed', 'TransactionConflict', 'ThrottlingError'];

/** Why a transaction was cancelled, unless that was a fault. */
function refusalOf(error: unknown, writes: readonly Write[]): Refusal | undefined {
  const reasons = error instanceof TransactionCanceledException ? (error.CancellationReasons ?? []) : [];
  const final = writes.find(
    ({ orElse }, index) => orElse && reasons[index]?.Code === 'ConditionalCheckFailed',
  );
  if (final) return final.orElse?.();
  return reasons.some(({ Code = '' }) => WORTH_RETRYING.includes(Code)) ? new Contention() : undefined;
}

/** Well inside the gateway's 30 s, so that a change that has committed is never answered with a timeout. */
const HEAD_START_MS = 10_000;

async function headStart(work: Promise<void>): Promise<void> {
  const done = new AbortController();
  const settled = work.catch((error: unknown) => logger.warn('Left for a worker to finish', { error }));
  await Promise.race([settled, sleep(HEAD_START_MS, undefined, { signal: done.signal })]).finally(() =>
    done.abort(),
  );
}

/** A message that was never owed has no row, nor has a purged project. So nothing else would find their blobs. */
async function dropOrphans(host: Host, writes: readonly Write[], purged: string | undefined): Promise<void> {
  const blobs = writes.flatMap((write) =>
    'put' in write && overflows(write.put) && (write.outgoing || (purged && ownerOfRow(write.put) === purged))
      ? overflowKey(write.table, write.put)
      : [],
  );
  blobs.push(...(await overtakenIn(host, writes)));
  if (blobs.length > 0) await host.blobs.delete('overflow', blobs);
}

/**
 * Applies all of `writes` or none. Call it inside `retrying`, with the reads that the writes rest on. A POST that
 * answers with more than the record that it creates gives its `answer`, so that a repeat gets it even after a crash.
 */
export async function commit(
  host: Host & { witness?: Witness },
  wanted: readonly Write[],
  answer?: unknown,
): Promise<void> {
  const own = wanted.filter(({ outgoing }) => !(outgoing && host.muted));
  if (own.length === 0) return;
  if (await isPaused(host)) throw new Contention(503, 'A backup is being taken');
  const writes = [...((await host.witness?.(own, answer)) ?? []), ...own, ...fenceChecks(host, own)];
  if (writes.length > MAX_ITEMS) throw tooLarge('Too many changes for one save. Make them in smaller steps');

  const TransactItems = await Promise.all(writes.map((write) => actionOf(host, write)));
  await host.db.send(new TransactWriteItemsCommand({ TransactItems })).catch(async (error: unknown) => {
    const refusal = refusalOf(error, writes);
    if (refusal) await dropOrphans(host, writes, refusal instanceof Purged ? refusal.pid : undefined);
    throw refusal ?? error;
  });
  const replaced = replacedBy(writes);
  if (replaced.length > 0) await headStart(host.blobs.delete('overflow', replaced));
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
export const write = (host: Host, writes: readonly Write[], answer?: unknown) =>
  retrying(() => commit(host, writes, answer));
