import type { CancellationReason } from '@aws-sdk/client-dynamodb';
import db from 'dynalite/db/index.js';
import type { Input } from 'dynalite/validations/index.js';
import { keysOf } from '#shared/domain/common/fields.ts';
import { actions } from './actions.ts';
import type { Draft } from './draft.ts';
import { hasType, serviceError, validationError } from './errors.ts';
import { itemBytes, sizeError } from './sizes.ts';

const MAX_STEPS = 100;
const MAX_BYTES = 4 * 1024 * 1024;

const kinds = {
  Put: actions.PutItem,
  Update: actions.UpdateItem,
  Delete: actions.DeleteItem,
  // A conditional delete, in a draft that is never committed.
  ConditionCheck: actions.DeleteItem,
};

type StepRequest = Partial<Record<keyof typeof kinds, Input>>;
type Step = ReturnType<typeof parseStep>;

export interface TransactionRequest {
  TransactItems?: StepRequest[];
}

function parseStep(draft: Draft, request: StepRequest) {
  const [kind, ...others] = keysOf(kinds).filter((name) => request[name]);
  if (!kind || others.length > 0) {
    throw validationError('TransactItems can only contain one of Check, Put, Update or Delete');
  }
  const input = kinds[kind].parse(draft, request[kind] ?? {});
  if (kind === 'ConditionCheck' && !input.ConditionExpression) {
    throw validationError('A ConditionCheck must have a ConditionExpression');
  }
  const table = draft.table(input.TableName);
  const item = input.Item ?? input.Key ?? {};
  const error =
    kind === 'Put' ? (db.validateItem(item, table) ?? sizeError(item)) : db.validateKey(item, table);
  if (error) throw error;
  return {
    kind,
    input,
    target: `${table.TableName}/${db.createKey(item, table)}`,
    bytes: itemBytes(item) + itemBytes(input.ExpressionAttributeValues ?? {}),
  };
}

function parseSteps(draft: Draft, requests: StepRequest[]): Step[] {
  if (requests.length === 0 || requests.length > MAX_STEPS) {
    throw validationError(`TransactItems must have between 1 and ${MAX_STEPS} members`);
  }
  const steps = requests.map((request) => parseStep(draft, request));
  if (new Set(steps.map(({ target }) => target)).size < steps.length) {
    throw validationError('Transaction request cannot include multiple operations on one item');
  }
  if (steps.reduce((sum, { bytes }) => sum + bytes, 0) > MAX_BYTES) {
    throw validationError('Transaction request cannot be larger than 4 MB');
  }
  return steps;
}

async function attempt(draft: Draft, { kind, input }: Step): Promise<CancellationReason> {
  try {
    await kinds[kind].run(kind === 'ConditionCheck' ? draft.scratch() : draft, input);
    return { Code: 'None' };
  } catch (error) {
    if (hasType(error, 'ConditionalCheckFailedException')) {
      return { Code: 'ConditionalCheckFailed', Message: error.message };
    }
    if (hasType(error, 'ValidationException')) return { Code: 'ValidationError', Message: error.message };
    throw error;
  }
}

/** TransactWriteItems, which dynalite lacks. Every step is tried, so that each has its reason. */
export async function transactWriteItems(draft: Draft, request: TransactionRequest): Promise<object> {
  const steps = parseSteps(draft, request.TransactItems ?? []);
  const reasons = await Promise.all(steps.map((step) => attempt(draft, step)));
  const codes = reasons.map(({ Code }) => Code);
  if (codes.every((code) => code === 'None')) return {};
  throw serviceError(
    'TransactionCanceledException',
    `Transaction cancelled, please refer cancellation reasons for specific reasons [${codes.join(', ')}]`,
    { CancellationReasons: reasons },
  );
}
