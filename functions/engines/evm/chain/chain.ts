import { bytesOfAddress, bytesOfHex, bytesOfWords, keccak, NO_BYTES, toAddress } from './bytes.ts';
import { Frame, HALT, type Host, type Message, type Outcome, type Tracer } from './frame.ts';
import { isPrecompile, runPrecompile } from './precompiles.ts';
import { type Account, type Log, State } from './state.ts';
import { END, type Program, programOf, translate } from './translate.ts';

/** Instructions for one transaction: about what a block's gas buys. */
const FUEL = 3_000_000;
const PRECOMPILE_FUEL = 20_000;
/** Gas runs out well before the protocol's 1,024. */
const MAX_DEPTH = 200;
const MAX_HASHES_KEPT = 50_000;
const FAILED: Outcome = { ok: false, output: NO_BYTES };

export interface Transaction {
  from: bigint;
  to: bigint;
  data?: Uint8Array;
  value?: bigint;
}

export interface Receipt extends Outcome {
  logs: Log[];
}

/** Where an account's creation with a nonce lands. */
export function createdAddress(creator: bigint, nonce: bigint): bigint {
  const digits = nonce === 0n ? '' : nonce.toString(16);
  const bytes = bytesOfHex(digits.length % 2 ? `0${digits}` : digits);
  const tail = nonce > 0n && nonce < 0x80n ? [...bytes] : [0x80 + bytes.length, ...bytes];
  return toAddress(keccak(Buffer.from([0xd5 + tail.length, 0x94, ...bytesOfAddress(creator), ...tail])));
}

/**
 * An EVM for testing contracts, built for speed. It counts instructions in place of gas, sets no limit on
 * the size of code, and lets any address send a transaction.
 */
export class Chain extends State implements Host {
  tracer: Tracer = {};
  origin = 0n;
  fuel = 0;
  branchesCovered = 0;
  /** The instructions run so far: a measure of work that is the same on every machine. */
  work = 0;
  #logs: Log[] = [];
  readonly #transients: [slots: Map<bigint, bigint>, slot: bigint][] = [];
  readonly #programs = new WeakMap<Uint8Array, Program>();
  readonly #hashes = new Map<string, bigint>();

  call({ from, to, data = NO_BYTES, value = 0n }: Transaction): Receipt {
    const message = {
      caller: from,
      address: to,
      codeAddress: to,
      data,
      value,
      pays: true,
      isStatic: false,
      depth: 0,
    };
    return this.#transact(from, () => this.send(message));
  }

  /** A call whose effects are undone. */
  view(transaction: Transaction): Receipt {
    const snapshot = this.snapshot();
    const receipt = this.call(transaction);
    this.revert(snapshot);
    return receipt;
  }

  create({ from, data = NO_BYTES, value = 0n }: Omit<Transaction, 'to'>): Receipt & { address: bigint } {
    return this.#transact(from, () => this.construct(from, data, value, 0));
  }

  /** The translated code, with the branches that it has taken on this chain. */
  program(code: Uint8Array): Program {
    let program = this.#programs.get(code);
    if (!program) {
      program = programOf(code);
      this.#programs.set(code, program);
    }
    return program;
  }

  #transact<Result extends Outcome>(origin: bigint, run: () => Result): Result & Receipt {
    this.origin = origin;
    this.fuel = FUEL;
    const logs: Log[] = [];
    this.#logs = logs;
    const result = run();
    for (const [slots, slot] of this.#transients.splice(0)) this.store(slots, slot, 0n);
    this.work += FUEL - Math.max(this.fuel, 0);
    return { ...result, logs: [...logs] };
  }

  #run(message: Message, code: Uint8Array): Outcome {
    const program = this.program(code);
    const frame = new Frame(this, message, code);
    try {
      for (let at = 0; at !== END && at < code.length; ) {
        const stretch = program.stretches[at] ?? translate(program, at);
        program.stretches[at] = stretch;
        at = stretch(frame);
      }
      return frame.outcome;
    } catch (error) {
      if (error === HALT) return FAILED;
      throw error;
    }
  }

  #pay(from: bigint, to: bigint, value: bigint): void {
    if (value === 0n) return;
    this.setBalance(from, this.balanceOf(from) - value);
    this.setBalance(to, this.balanceOf(to) + value);
  }

  #precompiled({ codeAddress, data }: Message): Outcome {
    this.fuel -= codeAddress === 1n || codeAddress === 5n ? PRECOMPILE_FUEL : 0;
    const output = runPrecompile(codeAddress, data);
    return output ? { ok: true, output } : FAILED;
  }

  send(message: Message): Outcome {
    const { caller, address, codeAddress, value, pays, depth } = message;
    this.tracer.called?.(message);
    if (depth > MAX_DEPTH || (pays && value > this.balanceOf(caller))) return FAILED;
    const snapshot = this.snapshot();
    if (pays) this.#pay(caller, address, value);
    const outcome = isPrecompile(codeAddress)
      ? this.#precompiled(message)
      : this.#run(message, this.codeAt(codeAddress));
    if (!outcome.ok) this.revert(snapshot);
    return outcome;
  }

  construct(caller: bigint, code: Uint8Array, value: bigint, depth: number, salt?: bigint) {
    const creator = this.account(caller);
    const salted = (seed: bigint) => [0xff, ...bytesOfAddress(caller), ...bytesOfWords(seed, keccak(code))];
    const address =
      salt === undefined
        ? createdAddress(caller, creator.nonce)
        : toAddress(keccak(Buffer.from(salted(salt))));
    if (depth > MAX_DEPTH || value > creator.balance) return { ...FAILED, address };
    this.set(creator, 'nonce', creator.nonce + 1n);
    this.fuel -= 3000;
    const account = this.account(address);
    if (account.nonce > 0n || account.code.length > 0) return { ...FAILED, address };

    const snapshot = this.snapshot();
    this.set(account, 'nonce', 1n);
    this.#pay(caller, address, value);
    const message = {
      caller,
      address,
      codeAddress: address,
      data: NO_BYTES,
      value,
      pays: true,
      isStatic: false,
      depth,
    };
    const outcome = this.#run(message, code);
    if (outcome.ok) this.setCode(address, Buffer.from(outcome.output));
    else this.revert(snapshot);
    return { ...outcome, address };
  }

  /** As since Cancun, the code and storage stay. */
  destroy(address: bigint, heir: bigint): void {
    this.#pay(address, heir, this.balanceOf(address));
  }

  /** Contracts hash the same few keys of mappings over and over. */
  hash(input: Buffer): bigint {
    const key = input.length <= 64 ? input.toString('latin1') : undefined;
    let hash = key === undefined ? undefined : this.#hashes.get(key);
    if (hash === undefined) {
      hash = keccak(input);
      if (this.#hashes.size >= MAX_HASHES_KEPT) this.#hashes.clear();
      if (key !== undefined) this.#hashes.set(key, hash);
    }
    this.tracer.hashed?.(input, hash);
    return hash;
  }

  log(entry: Log): void {
    const logs = this.#logs;
    logs.push(entry);
    this.onRevert(() => logs.pop());
  }

  storeTransient({ transient }: Account, slot: bigint, value: bigint): void {
    this.#transients.push([transient, slot]);
    this.store(transient, slot, value);
  }
}
