import { encodeCall, encodeEntry, entryOf } from '#functions/engines/evm/chain/abi.ts';
import { wordAt } from '#functions/engines/evm/chain/bytes.ts';
import { type Deployment, isWritable } from '#functions/engines/evm/chain/deploy.ts';
import { addressLiteral, bytesLiteral } from '#functions/engines/evm/chain/foundry.ts';
import { STAGEHAND } from '#functions/engines/evm/chain/world.ts';
import { USERS } from '#functions/engines/evm/fuzzing/target.ts';
import type { AbiEntry } from '#functions/engines/solidity/compile/artifact.ts';

/** The three functions through which a token is tested. */
export class Token {
  constructor(
    readonly deployment: Deployment,
    readonly entries: { balanceOf: AbiEntry; totalSupply: AbiEntry; transfer: AbiEntry },
  ) {}

  /** Nothing, if the getter reverts. */
  #ask(data: Uint8Array): bigint | undefined {
    const { chain, address } = this.deployment;
    const { ok, output } = chain.view({ from: STAGEHAND, to: address, data });
    return ok ? wordAt(output) : undefined;
  }

  balanceOf = (holder: bigint) => this.#ask(encodeEntry(this.entries.balanceOf, [holder]));
  totalSupply = () => this.#ask(encodeEntry(this.entries.totalSupply, []));

  /** The same as Solidity, for a Foundry test. Without a holder it is the supply. */
  code(holder?: bigint): string {
    const { balanceOf, totalSupply } = this.entries;
    const data = holder === undefined ? encodeEntry(totalSupply, []) : encodeEntry(balanceOf, [holder]);
    return `ask(${addressLiteral(this.deployment.address)}, ${bytesLiteral(data)})`;
  }

  /** Whether anything arrived. If nothing did, it is undone. */
  give(from: bigint, to: bigint, amount: bigint): boolean {
    const { world, chain, address } = this.deployment;
    const [snapshot, before = 0n] = [chain.snapshot(), this.balanceOf(to)];
    world.act({
      kind: 'call',
      from,
      to: address,
      data: encodeEntry(this.entries.transfer, [to, amount]),
      note: 'transfer',
    });
    const hasArrived = (this.balanceOf(to) ?? 0n) > before;
    if (!hasArrived) chain.revert(snapshot);
    return hasArrived;
  }

  approve(from: bigint, spender: bigint, amount: bigint): void {
    const { world, address } = this.deployment;
    world.act({
      kind: 'call',
      from,
      to: address,
      data: encodeCall('approve(address,uint256)', spender, amount),
      note: 'approve',
    });
  }

  /** The insider who holds the most, and how much. */
  richest(): { holder: bigint; balance: bigint } {
    return this.deployment.insiders
      .map((holder) => ({ holder, balance: this.balanceOf(holder) ?? 0n }))
      .reduce((most, next) => (next.balance > most.balance ? next : most));
  }
}

const typesOf = ({ inputs }: AbiEntry) => inputs.map(({ type }) => type).join();

/** A token's functions by their ERC-20 names, or else by what they do. */
export function tokenIn(deployment: Deployment): Token | undefined {
  const { artifact, chain } = deployment;
  const [balanceOf, totalSupply, transfer] = [
    entryOf('balanceOf(address)'),
    entryOf('totalSupply()'),
    entryOf('transfer(address,uint256)'),
  ];
  if (
    ['balanceOf(address)', 'totalSupply()', 'transfer(address,uint256)'].every(
      (name) => name in artifact.selectors,
    )
  )
    return new Token(deployment, { balanceOf, totalSupply, transfer });

  const functions = artifact.abi.filter(({ type }) => type === 'function');
  const getters = (types: string) =>
    functions.filter(
      (entry) => !isWritable(entry) && typesOf(entry) === types && entry.outputs[0]?.type === 'uint256',
    );
  const candidates = getters('address').flatMap((balanceOf) =>
    functions
      .filter((entry) => isWritable(entry) && typesOf(entry) === 'address,uint256')
      .flatMap((transfer) =>
        getters('').map((totalSupply) => new Token(deployment, { balanceOf, totalSupply, transfer })),
      ),
  );
  return candidates.find((token) => {
    const { holder, balance } = token.richest();
    if (balance === 0n || token.totalSupply() !== balance) return false;
    const snapshot = chain.snapshot();
    const moves =
      token.give(holder, USERS[0] ?? 0n, balance / 1000n + 1n) && token.richest().balance < balance;
    chain.revert(snapshot);
    return moves;
  });
}
