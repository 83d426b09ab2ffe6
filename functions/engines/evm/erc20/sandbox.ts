import { encodeCall, encodeEntry, entryOf, type Value } from '#functions/engines/evm/chain/abi.ts';
import { wordAt } from '#functions/engines/evm/chain/bytes.ts';
import type { Receipt } from '#functions/engines/evm/chain/chain.ts';
import type { Deployment } from '#functions/engines/evm/chain/deploy.ts';
import type { Tracer } from '#functions/engines/evm/chain/frame.ts';
import type { Action } from '#functions/engines/evm/chain/world.ts';
import { bytesOfWord } from '#functions/engines/evm/symbolic/bytes.ts';
import type { Path } from '#functions/engines/evm/symbolic/execute.ts';
import { rememberHash } from '#functions/engines/evm/symbolic/slots.ts';
import { constant, type Term } from '#functions/engines/evm/symbolic/term.ts';
import type { AbiEntry } from '#functions/engines/solidity/compile/artifact.ts';
import { type Call, OBSERVER, type World } from './observation.ts';
import { type Getter, type Method, signatures } from './standard.ts';

export interface CallStep {
  kind: 'call';
  from: bigint;
  entry: AbiEntry;
  args: Value[];
  value?: bigint;
}

/** One step towards a counterexample. A `write` makes a getter return `gives`, where no call could. */
export type Step =
  | CallStep
  | { kind: 'write'; getter: Getter; args: bigint[]; gives: bigint; slot: bigint; value: bigint }
  | { kind: 'wait'; seconds: bigint };

export const callStep = (from: bigint, method: Method, ...args: bigint[]): CallStep => ({
  kind: 'call',
  from,
  entry: entryOf(signatures[method]),
  args,
});

/** Lets the symbolic executor see which keys the slots of a deployed token belong to. */
export const hashTracer = (): Tracer => ({ hashed: rememberHash });

const wordsOf = (data: Uint8Array) =>
  Array.from({ length: Math.ceil(data.length / 32) }, (_, index) =>
    bytesOfWord(constant(wordAt(data, 32 * index))),
  )
    .flat()
    .slice(0, data.length);

/** A deployed token on the concrete EVM. */
export class Sandbox implements World {
  /** The steps taken since deployment, and not undone. */
  readonly steps: Step[] = [];

  constructor(readonly deployment: Deployment) {}

  get storage(): ReadonlyMap<bigint, bigint> {
    return this.deployment.chain.account(this.deployment.address).storage;
  }

  /** An account that can sign transactions. */
  isPerson = (address: bigint) => address !== 0n && this.deployment.chain.codeAt(address).length === 0;

  /** Runs `use`, and undoes whatever it did. */
  trying<T>(use: () => T): T {
    const snapshot = this.deployment.chain.snapshot();
    try {
      return use();
    } finally {
      this.deployment.chain.revert(snapshot);
    }
  }

  /** Runs `use`, and keeps what it did only if it gives true. */
  keepingIf(use: () => boolean): boolean {
    const snapshot = this.deployment.chain.snapshot();
    const isKept = use();
    if (!isKept) this.deployment.chain.revert(snapshot);
    return isKept;
  }

  tracing<T>(tracer: Tracer, use: () => T): T {
    const { chain } = this.deployment;
    const usual = chain.tracer;
    chain.tracer = { ...usual, ...tracer };
    try {
      return use();
    } finally {
      chain.tracer = usual;
    }
  }

  actionOf(step: Step): Action {
    const { address } = this.deployment;
    if (step.kind === 'wait') return step;
    if (step.kind === 'write') return { kind: 'store', address, slot: step.slot, value: step.value };
    return {
      kind: 'call',
      from: step.from,
      to: address,
      data: encodeEntry(step.entry, step.args),
      value: step.value,
    };
  }

  take(step: Step): Receipt {
    const receipt = this.deployment.world.act(this.actionOf(step));
    if (receipt.ok) {
      this.steps.push(step);
      this.deployment.chain.onRevert(() => this.steps.pop());
    }
    return receipt;
  }

  takeAll = (steps: readonly Step[]) => steps.every((step) => this.take(step).ok);

  read(getter: Getter, ...args: bigint[]): bigint | undefined {
    const { chain, address } = this.deployment;
    const { ok, output } = chain.view({
      from: OBSERVER,
      to: address,
      data: encodeCall(signatures[getter], ...args),
    });
    return ok && output.length >= 32 ? wordAt(output) : undefined;
  }

  /** Runs `use`, and gives the token's slots that it left changed. */
  changedBy(use: () => void): bigint[] {
    const { chain, address } = this.deployment;
    const before = new Map<bigint, bigint>();
    const stored = (at: bigint, slot: bigint, old: bigint) =>
      at === address && !before.has(slot) && before.set(slot, old);
    this.tracing({ stored }, use);
    return [...before].filter(([slot, old]) => chain.storageAt(address, slot) !== old).map(([slot]) => slot);
  }

  call<T>(method: Method, caller: Term, args: Term[], look: (call: Call) => T): T {
    const { chain, address } = this.deployment;
    return this.trying(() => {
      const paths: Path[] = [];
      const slots = this.changedBy(() => {
        const data = encodeCall(signatures[method], ...args.map(({ min }) => min));
        const { ok, output, logs } = chain.call({ from: caller.min, to: address, data });
        paths.push({
          condition: constant(true),
          end: ok ? 'returned' : 'reverted',
          output: wordsOf(output.subarray(0, 32)),
          logs: logs
            .filter((log) => log.address === address)
            .map(({ topics, data }) => ({ topics: topics.map(constant), data: wordsOf(data) })),
          writes: [],
          transientWrites: [],
        });
      });
      const changes = () => slots.map((slot) => ({ slot: constant(slot), when: constant(true) }));
      return look({ paths, after: this, changes });
    });
  }
}
