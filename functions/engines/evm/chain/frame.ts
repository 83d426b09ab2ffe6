import { NO_BYTES, readWord, viewOf, writeWord } from './bytes.ts';
import type { Account, Log, State } from './state.ts';

/** What would run out of gas, or is invalid. One object serves, as a stack trace costs more than a call. */
export const HALT = new Error('The EVM halted');

/** About what a block's gas can pay for. */
const MAX_MEMORY = 4 * 1024 * 1024;

export interface Message {
  caller: bigint;
  /** The account whose storage and balance the code sees. */
  address: bigint;
  /** The account whose code runs. */
  codeAddress: bigint;
  data: Uint8Array;
  value: bigint;
  /** False for a delegate call, which sees a value without moving it. */
  pays: boolean;
  isStatic: boolean;
  depth: number;
}

export interface Outcome {
  ok: boolean;
  output: Uint8Array;
}

/** Told of what happens, also in calls that go on to revert. */
export interface Tracer {
  called?(message: Message): void;
  /** The code asked whether there is a contract at an address, and there is none. */
  missed?(address: bigint): void;
  hashed?(input: Buffer, hash: bigint): void;
  stored?(address: bigint, slot: bigint, before: bigint, after: bigint): void;
}

/** What running code needs of the chain. */
export interface Host extends State {
  tracer: Tracer;
  origin: bigint;
  /** Instructions left to this transaction. They stand in for gas. */
  fuel: number;
  /** How many different branches have been taken. */
  branchesCovered: number;
  hash(input: Buffer): bigint;
  log(entry: Log): void;
  storeTransient(account: Account, slot: bigint, value: bigint): void;
  send(message: Message): Outcome;
  construct(
    creator: bigint,
    code: Uint8Array,
    value: bigint,
    depth: number,
    salt?: bigint,
  ): Outcome & { address: bigint };
  destroy(address: bigint, heir: bigint): void;
}

/** One running call. */
export class Frame {
  readonly stack: bigint[] = [];
  readonly account: Account;
  memory = Buffer.allocUnsafe(512).fill(0);
  view = viewOf(this.memory);
  memorySize = 0;
  returned: Uint8Array = NO_BYTES;
  outcome: Outcome = { ok: true, output: NO_BYTES };

  constructor(
    readonly host: Host,
    readonly message: Message,
    readonly code: Uint8Array,
  ) {
    this.account = host.account(message.address);
  }

  /** Grows the memory to hold a range, and gives the range's start. */
  reach(offset: bigint, length: number): number {
    if (length === 0) return 0;
    const start = Number(offset);
    const end = start + length;
    if (end <= this.memorySize) return start;
    if (end > MAX_MEMORY) throw HALT;
    this.memorySize = (end + 31) & ~31;
    if (this.memorySize > this.memory.length) {
      this.host.fuel -= this.memorySize >> 5;
      const grown = Buffer.alloc(2 * this.memorySize);
      grown.set(this.memory);
      this.memory = grown;
      this.view = viewOf(grown);
    }
    return start;
  }

  load(offset: bigint): bigint {
    const at = this.reach(offset, 32);
    return readWord(this.view, at);
  }

  save(offset: bigint, word: bigint): void {
    const at = this.reach(offset, 32);
    writeWord(this.view, at, word);
  }

  /** A window on the memory, not a copy. */
  range(offset: bigint, length: bigint): Buffer {
    const size = Number(length);
    const start = this.reach(offset, size);
    this.host.fuel -= size >> 3;
    return this.memory.subarray(start, start + size);
  }

  copy(source: Uint8Array, to: bigint, from: bigint, length: bigint): void {
    const target = this.range(to, length);
    const part = source.subarray(Number(from), Number(from) + target.length);
    target.set(part);
    target.fill(0, part.length);
  }

  mustBeWritable(): void {
    if (this.message.isStatic) throw HALT;
  }
}
