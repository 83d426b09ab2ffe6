import { arrayOf, encodeEntry, type Value } from '#functions/engines/evm/chain/abi.ts';
import { MAX_WORD, numberOf, wordAt } from '#functions/engines/evm/chain/bytes.ts';
import { isWritable } from '#functions/engines/evm/chain/deploy.ts';
import { bitsOf } from '#functions/engines/evm/chain/guesses.ts';
import type { Random } from '#functions/engines/evm/chain/random.ts';
import { sizeOf } from '#functions/engines/evm/chain/translate.ts';
import { ETHER } from '#functions/engines/evm/chain/world.ts';
import type { AbiEntry, AbiParameter } from '#functions/engines/solidity/compile/artifact.ts';
import { type Move, OUTSIDER, type Step, type Target, USERS, wordsIn } from './target.ts';

const [HOUR, DAY] = [3600n, 86_400n];
const MAX_PAYMENT = 100_000n * ETHER;
const WAITS = [12n, HOUR, DAY, 8n * DAY, 31n * DAY, 400n * DAY];
const ROUND_NUMBERS = [
  0n,
  1n,
  2n,
  5n,
  10n,
  100n,
  1000n,
  10n ** 6n,
  ETHER / 10n,
  ETHER,
  10n * ETHER,
  1000n * ETHER,
];

/** The numbers that some code mentions, apart from the places that it jumps to. */
function constantsIn(code: Uint8Array): bigint[] {
  const found = new Set([1n]);
  for (let at = 0; at < code.length; at += sizeOf(code[at] ?? 0)) {
    const value = numberOf(code.subarray(at + 1, at + sizeOf(code[at] ?? 0)));
    if (code[Number(value)] !== 0x5b && value < 2n ** 128n) found.add(value);
  }
  return [...found];
}

/** Makes up calls that stand a fair chance of succeeding in the chain's present state. */
export class Generator {
  readonly #constants: bigint[];
  readonly #getters: AbiEntry[];
  /** Calls that have succeeded, to be varied. */
  readonly #successes = new Map<Move, Step[]>();

  constructor(
    readonly target: Target,
    readonly random: Random,
  ) {
    this.#constants = constantsIn(target.chain.codeAt(target.address));
    this.#getters = target.artifact.abi.filter(
      (entry) =>
        entry.type === 'function' &&
        !isWritable(entry) &&
        entry.inputs.every(({ type }) => /^(address|uint\d+)$/.test(type)) &&
        entry.outputs.some(({ type }) => /^(uint\d+|bytes32)$/.test(type)),
    );
  }

  succeeded(step: Step): void {
    if (step.from === OUTSIDER) return;
    const known = this.#successes.get(step.move) ?? [];
    known[known.length < 16 ? known.length : this.random.below(16)] = step;
    this.#successes.set(step.move, known);
  }

  /** A kept call, often with other amounts: the first that reached its branch may have been too small to matter. */
  vary(step: Step, earlier: Step[]): Step {
    const { random } = this;
    if (step.move.make || random.chance(0.6)) return step;
    const args = step.move.entry.inputs.map((input, index) =>
      input.type.startsWith('uint') && random.chance(0.7)
        ? this.#value(input, step.from, earlier)
        : (step.args[index] ?? 0n),
    );
    const value = step.value > 0n ? this.#number(step.from, earlier) % MAX_PAYMENT : 0n;
    return { ...step, args, value, wait: random.chance(0.3) ? random.pick(WAITS) : step.wait };
  }

  next(moves: Move[], earlier: Step[]): Step {
    const { random, target } = this;
    const last = earlier.at(-1);
    if (last && random.chance(0.08)) return { ...last, wait: 0n };
    const move = random.pick(moves);
    const wait = random.chance(0.15) ? random.pick(WAITS) : 0n;
    const models = this.#successes.get(move);
    const model = models && random.chance(0.5) ? random.pick(models) : undefined;
    const usual = () =>
      last && random.chance(0.4) ? last.from : random.pick(random.chance(0.6) ? USERS : target.insiders);
    const from = random.chance(0.15) ? OUTSIDER : model && random.chance(0.7) ? model.from : usual();
    if (move.make) return { wait, from, move, ...move.make(random, from) };

    const args = move.entry.inputs.map(
      (input, index) =>
        (random.chance(0.6) ? model?.args[index] : undefined) ?? this.#value(input, from, earlier),
    );
    const pays = move.entry.stateMutability === 'payable' && from !== OUTSIDER && random.chance(0.9);
    const offered = () =>
      (random.chance(0.5) ? undefined : (wordsIn(args).at(-1) ?? model?.value)) ??
      this.#number(from, earlier);
    return { wait, from, move, args, value: pays ? offered() % MAX_PAYMENT : 0n };
  }

  /** What the contract itself says, such as the caller's balance, a limit, or the name of a role. */
  #asked(type: string, from: bigint): bigint | undefined {
    const { random, target } = this;
    const getters = this.#getters.filter(({ outputs }) =>
      outputs.some((output) => output.type.startsWith(type)),
    );
    if (getters.length === 0) return undefined;
    const personal = getters.filter(({ inputs }) => inputs.some((input) => input.type === 'address'));
    const getter = random.pick(personal.length > 0 && random.chance(0.7) ? personal : getters);
    const account = () => (from !== OUTSIDER && random.chance(0.7) ? from : random.pick(USERS));
    const args = getter.inputs.map((input) =>
      input.type === 'address' ? account() : BigInt(random.below(2)),
    );
    const { ok, output } = target.chain.view({ from, to: target.address, data: encodeEntry(getter, args) });
    return ok ? wordAt(output, 32 * random.below(getter.outputs.length)) : undefined;
  }

  #number(from: bigint, earlier: Step[]): bigint {
    const { random, target } = this;
    const roll = random.next();
    if (roll < 0.12) return BigInt(random.below(4));
    if (roll < 0.24) return random.pick(ROUND_NUMBERS);
    if (roll < 0.36) return BigInt(1 + random.below(100)) * ETHER;
    if (roll < 0.41) return random.pick(this.#constants);
    if (roll < 0.45) return random.bits(1 + random.below(90));
    if (roll < 0.47) return target.chain.block.timestamp + random.pick(WAITS);
    if (roll < 0.49) return random.pick([MAX_WORD, 2n ** 255n]);
    const step = roll < 0.68 && earlier.length > 0 ? random.pick(earlier) : undefined;
    const used = step
      ? [step.value, ...wordsIn(step.args)].filter((word) => word > 0n && !target.world.names.has(word))
      : [];
    const base =
      (used.length > 0 ? random.pick(used) : this.#asked('uint', from)) || random.pick(ROUND_NUMBERS);
    return random.pick([base, base, base, base / 2n, base / 3n, base / 10n, base / 1000n, base + 1n]);
  }

  #value(parameter: AbiParameter, from: bigint, earlier: Step[]): Value {
    const { random, target } = this;
    const { type, components, internalType } = parameter;
    const array = arrayOf(parameter);
    // Lists that go together must be of one length, so most have the same.
    const length = () => array?.length ?? (random.chance(0.7) ? 2 : random.below(4));
    if (array) return Array.from({ length: length() }, () => this.#value(array.element, from, earlier));
    if (components) return components.map((component) => this.#value(component, from, earlier));
    if (type === 'address') {
      if (random.chance(from === OUTSIDER ? 0.35 : 0.12)) return from;
      const step = earlier.length > 0 && random.chance(0.35) ? random.pick(earlier) : undefined;
      const used = step
        ? [step.from, ...wordsIn(step.args)].filter((word) => target.addresses.includes(word))
        : [];
      return random.pick(used.length > 0 ? used : target.addresses);
    }
    if (type === 'bool') return BigInt(random.below(2));
    if (type === 'string' || type === 'bytes') return Buffer.from(random.pick(['', 'a', 'test']));
    if (internalType?.startsWith('enum')) return BigInt(random.below(4));
    if (!type.includes('int'))
      return (
        (type === 'bytes32' && random.chance(0.6) && this.#asked(type, from)) ||
        BigInt(random.below(3)) << 248n
      );
    const number = BigInt.asUintN(bitsOf(type), this.#number(from, earlier));
    return type.startsWith('int') && random.chance(0.3) ? -number : number;
  }
}
