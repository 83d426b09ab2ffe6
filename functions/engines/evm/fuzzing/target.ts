import { encodeEntry, type Value } from '#functions/engines/evm/chain/abi.ts';
import { type Deployment, isWritable } from '#functions/engines/evm/chain/deploy.ts';
import type { Random } from '#functions/engines/evm/chain/random.ts';
import { type Action, ETHER } from '#functions/engines/evm/chain/world.ts';
import type { AbiEntry } from '#functions/engines/solidity/compile/artifact.ts';

export const USERS = [0xa11cen, 0xb0b00n, 0xca201n];
const USER_NAMES = ['alice', 'bob', 'carol'];

/**
 * It owns nothing, no one else's call ever names it, and its own calls are undone once judged. So whatever
 * it can do, anybody can.
 */
export const OUTSIDER = 0xbad00n;

/** A function that the fuzzer may call. */
export interface Move {
  to: bigint;
  entry: AbiEntry;
  /** For arguments that have to fit together, such as those of a swap. */
  make?(random: Random, from: bigint): Pick<Step, 'args' | 'value'>;
}

export interface Step {
  /** Seconds that pass before the call. */
  wait: bigint;
  from: bigint;
  move: Move;
  args: Value[];
  value: bigint;
}

export interface Target extends Deployment {
  moves: Move[];
  /** The addresses to use as arguments. */
  addresses: bigint[];
}

export const transactionOf = ({ from, move, args, value }: Step) =>
  ({ kind: 'call', from, to: move.to, data: encodeEntry(move.entry, args), value }) satisfies Action;

/** The words among some arguments, at any depth. */
export const wordsIn = (values: Value[]): bigint[] =>
  values.flatMap((value) => (typeof value === 'bigint' ? value : Array.isArray(value) ? wordsIn(value) : []));

export const movesOf = (to: bigint, abi: AbiEntry[]): Move[] =>
  abi
    .filter((entry) => /^(function|fallback|receive)$/.test(entry.type) && isWritable(entry))
    .map((entry) => ({ to, entry }));

/** Names the actors, gives them ether, and lets them call the contract. */
export function targetOf(deployment: Deployment): Target {
  const { world, address, artifact, insiders, mocks, siblings } = deployment;
  for (const [index, user] of USERS.entries()) world.name(user, USER_NAMES[index] ?? 'user');
  world.name(OUTSIDER, 'outsider');
  for (const account of [...USERS, ...insiders])
    world.act({ kind: 'fund', address: account, value: 1_000_000n * ETHER });
  const contracts = [address, ...mocks, ...siblings.map((sibling) => sibling.address)];
  return {
    ...deployment,
    moves: movesOf(address, artifact.abi),
    addresses: [...USERS, ...USERS, ...USERS, ...insiders, ...contracts, 0n],
  };
}
