import { bytesOfWords, wordAt as concreteWord } from '#functions/engines/evm/chain/bytes.ts';
import { Chain } from '#functions/engines/evm/chain/chain.ts';
import { Random } from '#functions/engines/evm/chain/random.ts';
import { storageAfter } from '#functions/engines/evm/erc20/symbolic-world.ts';
import { bytesOfWord, wordAt } from '#functions/engines/evm/symbolic/bytes.ts';
import { execute, type Path } from '#functions/engines/evm/symbolic/execute.ts';
import { anyStorage, forgetHashes, rememberHash } from '#functions/engines/evm/symbolic/slots.ts';
import type { Solver } from '#functions/engines/evm/symbolic/solver.ts';
import {
  all,
  any,
  constant,
  equal,
  forgetTerms,
  not,
  subterms,
  unknown,
} from '#functions/engines/evm/symbolic/term.ts';
import { ARGUMENTS, randomProgram, randomWord } from './programs.ts';

const ADDRESS = 0xc0de0000n;
const INPUTS_PER_PROGRAM = 3;

/**
 * Runs one random program symbolically, then on the EVM with a few random inputs. What the EVM did must be
 * possible in the model, or a proof could be wrong. Unless the model left something open, nothing else may be.
 */
export async function compare(seed: number, solver: Solver) {
  forgetTerms();
  forgetHashes();
  const random = new Random(seed);
  const code = randomProgram(random);
  const args = Array.from({ length: ARGUMENTS }, (_, index) =>
    unknown(`argument ${index}`, random.pick([256, 256, 160, 8])),
  );
  const caller = unknown('caller', 160);
  const environment = {
    address: ADDRESS,
    code: new Map([[ADDRESS, code]]),
    immutables: new Map(),
    fact: unknown,
    deadline: Infinity,
  };
  const paths = execute(environment, anyStorage, caller, args.flatMap(bytesOfWord));
  const after = storageAfter(anyStorage, paths);
  const outcomes: ('exact' | 'possible' | 'undecided' | 'unsound' | 'ambiguous')[] = [];

  for (let run = 0; run < INPUTS_PER_PROGRAM; run++) {
    const shared = randomWord(random);
    const values = args.map(({ max }) => (random.chance(0.4) ? shared : randomWord(random)) & max);
    const from = random.bits(160);
    const chain = new Chain();
    const slots = new Set([0n, 1n]);
    chain.tracer = {
      hashed(input, hash) {
        rememberHash(input, hash);
        slots.add(hash).add(hash + 1n);
      },
    };
    chain.setCode(ADDRESS, code);
    const transaction = { from, to: ADDRESS, data: bytesOfWords(...values) };
    chain.view(transaction);
    for (const slot of slots) chain.setStorage(ADDRESS, slot, randomWord(random));
    const before = new Map(chain.account(ADDRESS).storage);
    const { ok, output, logs } = chain.call(transaction);

    const is = (term, value: bigint) => equal(term, constant(value));
    const inputs = [
      is(caller, from),
      ...args.map((arg, index) => is(arg, values[index])),
      ...[...slots].map((slot) => is(anyStorage(constant(slot)), before.get(slot) ?? 0n)),
    ];
    const matches = (path: Path) =>
      !ok || path.end !== 'returned'
        ? constant(!ok && path.end === 'reverted')
        : all(
            constant(path.output.length === output.length && path.logs.length === logs.length),
            ...[0, 32, 64].map((at) => is(wordAt(path.output, at), concreteWord(output, at))),
            ...path.logs
              .slice(0, logs.length)
              .flatMap(({ topics, data }, index) => [
                is(topics[0], logs[index].topics[0]),
                is(wordAt(data, 0), concreteWord(logs[index].data)),
              ]),
          );
    const agrees = all(
      any(...paths.map((path) => all(path.condition, matches(path)))),
      ...[...slots].map((slot) => is(after(constant(slot)), chain.storageAt(ADDRESS, slot))),
    );
    const statusOf = async (claim, exact: boolean) =>
      (await solver.ask({ holds: [...inputs, claim], exact }, 500)).status;
    const possible = [await statusOf(agrees, false), await statusOf(agrees, true)];
    const isOpen = subterms([agrees]).some(({ op, args }) => op === 'unknown' && args.length > 0);
    if (possible.includes('impossible')) outcomes.push('unsound');
    else if (possible.includes('unknown')) outcomes.push('undecided');
    else if (isOpen) outcomes.push('possible');
    else
      outcomes.push(
        { impossible: 'exact', possible: 'ambiguous', unknown: 'undecided' }[
          await statusOf(not(agrees), true)
        ],
      );
  }
  return outcomes;
}
