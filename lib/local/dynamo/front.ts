import { setImmediate } from 'node:timers/promises';
import type { Input } from 'dynalite/validations/index.js';
import { durableWriter, openLevel, takingTurns } from '#lib/local/level.ts';
import { type Action, actions } from './actions.ts';
import { Draft } from './draft.ts';
import { serviceError, validationError } from './errors.ts';
import { type Level, prefixOf } from './rows.ts';
import { describeTables } from './tables.ts';
import { type TransactionRequest, transactWriteItems } from './transaction.ts';

type Request = Input & TransactionRequest;
type Operation = (draft: Draft, request: Request) => Promise<object | undefined>;

const alone =
  ({ parse, run }: Action): Operation =>
  (draft, request) =>
    run(draft, parse(draft, request));

const MAX_BATCH_WRITES = 25;

/** dynalite holds each table of a batch to the limit, where DynamoDB holds the whole batch. */
const batchWriteItem: Operation = (draft, request) => {
  if (Object.values(request.RequestItems ?? {}).flat().length > MAX_BATCH_WRITES) {
    throw validationError('Too many items requested for the BatchWriteItem call');
  }
  return alone(actions.BatchWriteItem)(draft, request);
};

/** Items are read without waiting, so a run of batches would otherwise keep every other request out. */
const batchGetItem: Operation = async (draft, request) => {
  await setImmediate();
  return alone(actions.BatchGetItem)(draft, request);
};

const reads: Record<string, Operation> = {
  GetItem: alone(actions.GetItem),
  BatchGetItem: batchGetItem,
  Query: alone(actions.Query),
};

const writes: Record<string, Operation> = {
  PutItem: alone(actions.PutItem),
  UpdateItem: alone(actions.UpdateItem),
  DeleteItem: alone(actions.DeleteItem),
  BatchWriteItem: batchWriteItem,
  TransactWriteItems: transactWriteItems,
};

/** DynamoDB's item operations over a folder. Writes take turns; reads never wait, and see whole commits. */
export async function openFront(folder: string, stage: string) {
  const level: Level = await openLevel(folder);
  const tables = describeTables(stage);
  const inTurn = takingTurns();
  const writeBatch = durableWriter(level);

  const scrubbing = takingTurns();
  const [lowest, highest] = ['\u0000', '\uffff'];

  /** LevelDB keeps old values until their file is merged with a newer one. It does that off this thread. */
  async function scrub(): Promise<void> {
    // The first pass may put the log's old and new values into one file that nothing overlaps. The second has one.
    for (const _pass of [1, 2]) {
      await inTurn(() => writeBatch([lowest, highest].map((key) => ({ type: 'del', key }))));
      await level.compactRange(lowest, highest);
    }
  }

  return {
    scrub: () => scrubbing(scrub),
    async answer(operation: string, request: Request): Promise<object | undefined> {
      const draft = new Draft(level, tables, request.ExclusiveStartKey);
      const read = reads[operation];
      if (read) return read(draft, request);
      const write = writes[operation];
      if (!write) throw serviceError('UnknownOperationException', `The local tables have no ${operation}`);
      return inTurn(async () => {
        const result = await write(draft, request);
        await writeBatch(draft.batch());
        return result;
      });
    },
    /** Every row of a table. It is no operation, so that no handler can scan. */
    rows: (table: string) => level.values({ gt: prefixOf(table), lt: `${prefixOf(table)}~` }),
    close: () => scrubbing(() => inTurn(() => level.close())),
  };
}

export type Front = Awaited<ReturnType<typeof openFront>>;
