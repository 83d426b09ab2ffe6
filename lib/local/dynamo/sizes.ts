import db, { type Item } from 'dynalite/db/index.js';
import { validationError } from './errors.ts';
import { keys } from './tables.ts';

const MAX_PARTITION_KEY_BYTES = 2048;
const MAX_SORT_KEY_BYTES = 1024;

/** dynalite counts characters where DynamoDB counts bytes. JSON holds each string once, and shows the gap. */
export function itemBytes(item: Item): number {
  const json = JSON.stringify(item);
  return db.itemSize(item) + Buffer.byteLength(json) - json.length;
}

function keyProblem(item: Item, attribute: string, maxBytes: number): string | undefined {
  const value = item[attribute]?.S;
  if (value === '') return `The key attribute ${attribute} cannot contain an empty string value`;
  if (value && Buffer.byteLength(value) > maxBytes) {
    return `The key attribute ${attribute} has exceeded the size limit of ${maxBytes} bytes`;
  }
}

/** Why DynamoDB would refuse an item that dynalite accepts. dynalite doesn't size index keys at all. */
export function sizeError(item: Item): Error | undefined {
  if (itemBytes(item) > db.MAX_SIZE)
    return validationError('Item size has exceeded the maximum allowed size');
  for (const { partition, sort } of keys) {
    const problem =
      keyProblem(item, partition, MAX_PARTITION_KEY_BYTES) ?? keyProblem(item, sort, MAX_SORT_KEY_BYTES);
    if (problem) return validationError(problem);
  }
}
