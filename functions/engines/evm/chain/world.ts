import { NO_BYTES } from './bytes.ts';
import { Chain, type Receipt, type Transaction } from './chain.ts';

export const ETHER = 10n ** 18n;

/** Far from the precompiles, and from the addresses that contracts give a meaning, such as 0xdead. */
export const DEPLOYER = 0x10000n;
/** Creates libraries, mocks and Uniswap, so that they leave the deployer's addresses alone. */
export const STAGEHAND = 0x90000n;

/** Something done to a chain, in a form that Foundry can repeat. `note` becomes a comment there. */
export type Action = { note?: string } & (
  | ({ kind: 'call' } & Transaction)
  /** `source` is the artifact's id, for code that the client's own project builds. */
  | { kind: 'create'; from: bigint; code: Uint8Array; args?: Uint8Array; value?: bigint; source?: string }
  | { kind: 'copy code'; from: bigint; to: bigint }
  | { kind: 'fund'; address: bigint; value: bigint }
  | { kind: 'store'; address: bigint; slot: bigint; value: bigint }
  | { kind: 'wait'; seconds: bigint }
);

/** A chain, with the actions that made it what it is. */
export class World {
  readonly chain = new Chain();
  readonly actions: Action[] = [];
  /** What to call the addresses that have a part to play. */
  readonly names = new Map<bigint, string>([[DEPLOYER, 'deployer']]);

  /** An action that fails leaves no trace. Reverting the chain also forgets the actions since. */
  act(action: Action): Receipt & { address: bigint } {
    const snapshot = this.chain.snapshot();
    const receipt = { ok: true, output: NO_BYTES, logs: [], address: 0n, ...this.#apply(action) };
    this.actions.push(action);
    this.chain.onRevert(() => this.actions.pop());
    if (!receipt.ok) this.chain.revert(snapshot);
    return receipt;
  }

  /** Gives an address a name that no other has, unless it has one already. */
  name(address: bigint, wanted: string): void {
    if (this.names.has(address)) return;
    const taken = new Set(this.names.values());
    let name = wanted;
    for (let number = 2; taken.has(name); number++) name = `${wanted}${number}`;
    this.names.set(address, name);
  }

  #apply(action: Action): Receipt | undefined {
    const { chain } = this;
    if (action.kind === 'call') return chain.call(action);
    if (action.kind === 'create')
      return chain.create({ ...action, data: Buffer.concat([action.code, action.args ?? NO_BYTES]) });
    if (action.kind === 'copy code') chain.setCode(action.to, chain.codeAt(action.from));
    else if (action.kind === 'fund') chain.setBalance(action.address, action.value);
    else if (action.kind === 'store') chain.setStorage(action.address, action.slot, action.value);
    else chain.wait(action.seconds);
    return undefined;
  }
}
