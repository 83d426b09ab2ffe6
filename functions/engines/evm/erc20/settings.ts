import { arrayOf, signatureOf, type Value } from '#functions/engines/evm/chain/abi.ts';
import { toAddress } from '#functions/engines/evm/chain/bytes.ts';
import { isWritable } from '#functions/engines/evm/chain/deploy.ts';
import { bitsOf } from '#functions/engines/evm/chain/guesses.ts';
import { DEPLOYER, ETHER } from '#functions/engines/evm/chain/world.ts';
import { placeOf } from '#functions/engines/evm/symbolic/slots.ts';
import { constant } from '#functions/engines/evm/symbolic/term.ts';
import type { AbiEntry, AbiParameter } from '#functions/engines/solidity/compile/artifact.ts';
import type { CallStep, Sandbox } from './sandbox.ts';
import { signatures } from './standard.ts';

const GUESSES_PER_FUNCTION = 24;
const MAX_ADMINS = 4;
const standard: string[] = Object.values(signatures);

/** The functions beyond ERC-20 that can change state: they mint, pause, block, and set fees. */
export const extraEntries = ({ deployment }: Sandbox) =>
  deployment.artifact.abi.filter(
    (entry) =>
      ['function', 'fallback', 'receive'].includes(entry.type) &&
      isWritable(entry) &&
      !standard.includes(signatureOf(entry)),
  );

/** Those who may have special rights: the deployer, and the accounts in the arguments and state variables. */
export function adminsOf(sandbox: Sandbox): bigint[] {
  const stored = [...sandbox.storage]
    .filter(
      ([slot, value]) => !placeOf(constant(slot)) && value < 1n << 176n && toAddress(value) > 1n << 140n,
    )
    .map(([, value]) => toAddress(value));
  return [...new Set([...sandbox.deployment.insiders, ...stored])]
    .filter(sandbox.isPerson)
    .slice(0, MAX_ADMINS);
}

function guessesFor(parameter: AbiParameter, accounts: bigint[]): Value[] {
  const { type, components } = parameter;
  const array = arrayOf(parameter);
  if (array) return guessesFor(array.element, accounts).map((value) => Array(array.length ?? 1).fill(value));
  if (components) return combinations(components, accounts);
  if (type === 'address') return accounts;
  if (type === 'bool') return [1n, 0n];
  if (type === 'string' || type === 'bytes') return [Buffer.alloc(0)];
  if (!type.includes('int')) return [0n];
  return [1000n * ETHER, 10n, 1n, 0n].filter((value) => value >> BigInt(bitsOf(type)) === 0n);
}

const combinations = (parameters: AbiParameter[], accounts: bigint[]) =>
  parameters.reduce<Value[][]>(
    (heads, parameter) =>
      guessesFor(parameter, accounts)
        .flatMap((value) => heads.map((head) => [...head, value]))
        .slice(0, GUESSES_PER_FUNCTION),
    [[]],
  );

function* attemptsAt(entry: AbiEntry, admins: bigint[], accounts: bigint[]): Generator<CallStep> {
  for (const args of combinations(entry.inputs, accounts))
    for (const from of admins) {
      const value = entry.stateMutability === 'payable' && from === DEPLOYER ? ETHER : undefined;
      yield { kind: 'call', from, entry, args, value };
    }
}

/** Calls with guessed arguments that each change the token's state in another way, from the state that it is in. */
export function* settingsOf(
  sandbox: Sandbox,
  accounts: bigint[],
  isLate: () => boolean,
): Generator<CallStep> {
  const seen = new Set(['']);
  const admins = adminsOf(sandbox);
  for (const entry of extraEntries(sandbox))
    for (const step of attemptsAt(entry, admins, accounts)) {
      if (isLate()) return;
      const effect = sandbox.trying(() =>
        sandbox
          .changedBy(() => sandbox.take(step))
          .map((slot) => `${slot}=${sandbox.storage.get(slot)}`)
          .join(),
      );
      if (!seen.has(effect)) yield step;
      seen.add(effect);
    }
}
