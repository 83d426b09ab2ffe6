import { NO_BYTES } from './bytes.ts';

export interface Account {
  balance: bigint;
  nonce: bigint;
  code: Uint8Array;
  storage: Map<bigint, bigint>;
  transient: Map<bigint, bigint>;
}

export interface Log {
  address: bigint;
  topics: bigint[];
  data: Uint8Array;
}

/** Accounts and the current block. Every change is journalled, so that going back costs only what changed. */
export class State {
  readonly block = { number: 20_000_000n, timestamp: 1_800_000_000n };
  readonly #accounts = new Map<bigint, Account>();
  readonly #undo: (() => void)[] = [];

  account(address: bigint): Account {
    let account = this.#accounts.get(address);
    if (!account) {
      account = { balance: 0n, nonce: 0n, code: NO_BYTES, storage: new Map(), transient: new Map() };
      this.#accounts.set(address, account);
    }
    return account;
  }

  /** A point to `revert` to, as often as wanted. Reverting discards the later ones. */
  snapshot(): number {
    return this.#undo.length;
  }

  revert(snapshot: number): void {
    while (this.#undo.length > snapshot) this.#undo.pop()?.();
  }

  onRevert(undo: () => void): void {
    this.#undo.push(undo);
  }

  set<Target, Key extends keyof Target>(target: Target, key: Key, value: Target[Key]): void {
    const before = target[key];
    this.onRevert(() => {
      target[key] = before;
    });
    target[key] = value;
  }

  store(slots: Map<bigint, bigint>, slot: bigint, value: bigint): void {
    const before = slots.get(slot);
    if ((before ?? 0n) === value) return;
    this.onRevert(() => (before === undefined ? slots.delete(slot) : slots.set(slot, before)));
    slots.set(slot, value);
  }

  balanceOf = (address: bigint) => this.#accounts.get(address)?.balance ?? 0n;
  codeAt = (address: bigint) => this.#accounts.get(address)?.code ?? NO_BYTES;
  storageAt = (address: bigint, slot: bigint) => this.#accounts.get(address)?.storage.get(slot) ?? 0n;

  setBalance = (address: bigint, balance: bigint) => this.set(this.account(address), 'balance', balance);
  setCode = (address: bigint, code: Uint8Array) => this.set(this.account(address), 'code', code);
  setStorage = (address: bigint, slot: bigint, value: bigint) =>
    this.store(this.account(address).storage, slot, value);

  /** Lets time pass, with a block every twelve seconds. */
  wait(seconds: bigint): void {
    this.set(this.block, 'timestamp', this.block.timestamp + seconds);
    this.set(this.block, 'number', this.block.number + (seconds + 11n) / 12n);
  }
}
