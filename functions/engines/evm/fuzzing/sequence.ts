import type { Transaction } from '#functions/engines/evm/chain/chain.ts';
import type { Breach, Judgement, Property, Suite, Transition } from './property.ts';
import { OUTSIDER, type Step, type Target, transactionOf } from './target.ts';

export interface Failure<Reading> {
  property: Property<Reading>;
  breach: Breach;
  steps: Step[];
}

interface Observer<Reading> {
  onHeld?(property: Property<Reading>): void;
  /** Told of every call, while the chain is as the call left it. */
  onCall?(call: Transition<Reading>): void;
}

/** One run of calls from the target's starting state, with its properties judged as it goes. */
export class Sequence<Reading> {
  /** The calls that succeeded and changed something. */
  readonly steps: Step[] = [];
  readonly failures: Failure<Reading>[] = [];
  readonly #history: Transition<Reading>[] = [];
  readonly #start: number;
  #reading: Reading;

  constructor(
    readonly target: Target,
    readonly suite: Suite<Reading>,
    readonly observer: Observer<Reading> = {},
  ) {
    this.#start = target.chain.snapshot();
    this.#reading = suite.read();
  }

  /** Makes a call, and says whether it succeeded. One that fails leaves no trace, not even its wait. */
  add(step: Step): boolean {
    const { chain } = this.target;
    const start = chain.snapshot();
    if (step.wait > 0n) chain.wait(step.wait);
    const before = step.wait > 0n ? this.suite.read() : this.#reading;
    const [ready, transaction] = [chain.snapshot(), transactionOf(step)];
    const { receipt, changed, written } = this.#call(transaction);
    const isIdle = chain.snapshot() === start;
    const rewound = <Result>(look: () => Result) => {
      chain.revert(ready);
      const result = look();
      chain.call(transaction);
      return result;
    };
    // A refusal of the outsider is worth counting: that is how most rules of access hold.
    const isJudged = receipt.ok || step.from === OUTSIDER;
    const after = receipt.ok && !isIdle ? this.suite.read() : before;
    const transition = {
      step,
      receipt,
      before,
      after,
      changed,
      written,
      history: [...this.#history],
      rewound,
    };
    this.observer.onCall?.(transition);
    if (isJudged) this.#judge([...this.steps, step], (property) => property.judge?.(transition));
    if (!receipt.ok || isIdle || step.from === OUTSIDER) {
      chain.revert(start);
      return receipt.ok;
    }
    this.steps.push(step);
    this.#history.push(transition);
    this.#reading = after;
    this.#judge(this.steps, (property) => property.concerns?.(step) && property.inspect?.(this.#history));
    return true;
  }

  /** Inspects the last state, and puts the chain back. */
  finish(): Failure<Reading>[] {
    if (this.failures.length === 0) this.#judge(this.steps, (property) => property.inspect?.(this.#history));
    this.target.chain.revert(this.#start);
    return this.failures;
  }

  #call(transaction: Transaction) {
    const { chain, address } = this.target;
    const [{ tracer }, changed] = [chain, new Map<bigint, bigint>()];
    chain.tracer = {
      ...tracer,
      stored(account, slot, before, after) {
        if (account === address && !changed.has(slot)) changed.set(slot, before);
        tracer.stored?.(account, slot, before, after);
      },
    };
    const receipt = chain.call(transaction);
    chain.tracer = tracer;
    const written = [...changed.keys()];
    for (const [slot, before] of changed) if (chain.storageAt(address, slot) === before) changed.delete(slot);
    return { receipt, changed, written };
  }

  #judge(steps: Step[], ask: (property: Property<Reading>) => Judgement | undefined): void {
    for (const property of this.suite.properties) {
      const judgement = ask(property);
      if (judgement === true) this.observer.onHeld?.(property);
      else if (judgement) this.failures.push({ property, breach: judgement, steps: [...steps] });
    }
  }
}
