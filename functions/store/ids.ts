import { randomBytes } from 'node:crypto';
import { sortable } from './rows.ts';

let sequence = 0;

/** A unique id that sorts by `time`, and within one process and millisecond by the order of the calls. */
export function timeOrderedId(time = Date.now()): string {
  sequence = (sequence + 1) % 36 ** 5;
  return `${sortable(time)}-${sequence.toString(36).padStart(5, '0')}${randomBytes(5).toString('hex')}`;
}
