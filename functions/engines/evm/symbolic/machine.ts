import type { Byte } from './bytes.ts';
import type { Storage, Write } from './slots.ts';
import { all, constant, fixedValue, not, type Term, truth } from './term.ts';

export interface Log {
  topics: Term[];
  data: Byte[];
}

/** What a call can learn of the chain. */
export interface Environment {
  address: bigint;
  /** The code at the contract's own address and its libraries'. Nothing is known of any other. */
  code: ReadonlyMap<bigint, Uint8Array>;
  /** The terms to use for some of the words that the contract's code pushes, by their offsets in it. */
  immutables: ReadonlyMap<number, Term>;
  /** A fact such as `timestamp`, or the `extcodesize` of an address. */
  fact(name: string, bits: number, args: Term[]): Term;
  /** When to stop exploring, by `Date.now()`. */
  deadline: number;
}

export interface Frame {
  codeAddress: bigint;
  caller: Term;
  data: Byte[];
  isStatic: boolean;
  depth: number;
}

/** What a path has done so far, which a failed call undoes. */
export interface Effects {
  writes: readonly Write[];
  transientWrites: readonly Write[];
  logs: readonly Log[];
}

/** Ends a path at something that isn't modelled. The message completes "The code …". */
export class Stuck extends Error {
  constructor(
    message: string,
    readonly callsOut = false,
  ) {
    super(message);
  }
}

/** Ends a path as the EVM would, with a revert that returns nothing. */
export class Halt extends Error {}

const MEMORY_BYTES = 1 << 16;

/** The state of one path through one call. */
export class Machine {
  pc = 0;
  steps = 0;
  stack: Term[] = [];
  memory: Byte[] = [];
  returned: Byte[] = [];
  /** The branches taken. */
  facts = new Set<Term>();
  /** How often it has forked at each place, to bound loops. */
  forks = new Map<string, number>();
  effects: Effects = { writes: [], transientWrites: [], logs: [] };

  constructor(
    readonly environment: Environment,
    readonly storage: Storage,
    readonly frame: Frame,
  ) {}

  copy(frame = this.frame): Machine {
    const copy = new Machine(this.environment, this.storage, frame);
    Object.assign(copy, { steps: this.steps, facts: new Set(this.facts), effects: this.effects });
    if (frame !== this.frame) return copy;
    const { pc, returned, stack, memory, forks } = this;
    return Object.assign(copy, {
      pc,
      returned,
      stack: [...stack],
      memory: [...memory],
      forks: new Map(forks),
    });
  }

  get code(): Uint8Array {
    return this.environment.code.get(this.frame.codeAddress) ?? new Uint8Array();
  }

  push(word: Term | number | bigint): void {
    if (this.stack.push(typeof word === 'object' ? word : constant(word)) > 1024) throw new Halt();
  }

  pop(): Term {
    const word = this.stack.pop();
    if (!word) throw new Halt();
    return word;
  }

  /** An offset or a length, which has to be known. */
  known(word: Term, limit = MEMORY_BYTES): number {
    const value = fixedValue(word);
    if (value === undefined) throw new Stuck('handles data whose place or length varies');
    if (value > limit) throw new Stuck('handles more than 64 KB of data');
    return Number(value);
  }

  /** Grows the memory to hold a range, and gives its start and end. */
  range(offset: Term, length: Term): [start: number, end: number] {
    const size = this.known(length);
    const start = size === 0 ? 0 : this.known(offset);
    while (this.memory.length < 32 * Math.ceil((start + size) / 32)) this.memory.push(undefined);
    return [start, start + size];
  }

  /** Pops an offset and a length, and reads that memory. */
  popBytes(): Byte[] {
    return this.memory.slice(...this.range(this.pop(), this.pop()));
  }

  store(offset: Term, bytes: Byte[]): void {
    const [start] = this.range(offset, constant(bytes.length));
    for (const [index, byte] of bytes.entries()) this.memory[start + index] = byte;
  }

  change(effects: Partial<Effects>): void {
    if (this.frame.isStatic) throw new Halt();
    this.effects = { ...this.effects, ...effects };
  }

  assume(condition: Term): void {
    const fact = truth(condition);
    for (const part of fact.op === 'all' ? fact.args : [fact]) this.facts.add(part);
  }

  /** Whether a condition holds on this path, if that is plain without a solver. */
  decided(condition: Term): boolean | undefined {
    const fact = truth(condition);
    if (fact.min === fact.max) return fact.min === 1n;
    if (this.facts.has(fact)) return true;
    return this.facts.has(not(fact)) ? false : undefined;
  }

  get condition(): Term {
    return all(...this.facts);
  }
}
