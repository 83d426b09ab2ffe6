import type { AbiParameter } from '#functions/engines/solidity/compile/artifact.ts';
import { arrayOf, type Value } from './abi.ts';
import { Random } from './random.ts';
import { ETHER } from './world.ts';

const DAY = 86_400n;
/** For the first tries, every number that has no hint is the same one of these. None is 0, which hides fees. */
const PLAIN_NUMBERS = [1_000_000n, 100n, 1_000_000n * ETHER, 2n];
export const PLAIN_GUESSES = PLAIN_NUMBERS.length;

/** A parameter's name only says what to try first. */
function hinted(name: string, now: bigint): bigint | undefined {
  if (/decimal/i.test(name)) return 18n;
  if (/fee|tax|percent|bps|pct/i.test(name)) return 2n;
  if (/(start|open).*block/i.test(name)) return 1n;
  if (/duration|period|delay|cliff|interval/i.test(name)) return 7n * DAY;
  if (/start|open/i.test(name)) return now + 1n;
  if (/^_?end|End|deadline|clos|expir|release|unlock/.test(name)) return now + 30n * DAY;
  if (/^_?cap_?$|Cap|max/.test(name)) return 10n ** 12n * ETHER;
  return undefined;
}

/** The bits of an integer type that hold a positive number. */
export const bitsOf = (type: string) =>
  Number(/\d+$/.exec(type)?.[0] ?? 256) - (type.startsWith('int') ? 1 : 0);

/** Guesses the arguments of constructors and initializers. Each `attempt` from 0 gives others. */
export function guesser(attempt: number, now: bigint, addressFor: (parameter: AbiParameter) => bigint) {
  const random = new Random(attempt);
  const isPlain = attempt < PLAIN_GUESSES;
  const numbers = [
    ...PLAIN_NUMBERS,
    0n,
    1n,
    1n,
    10n,
    50n,
    1000n,
    DAY,
    30n * DAY,
    now + 1n,
    now + 30n * DAY,
    ETHER,
  ];
  const length = isPlain ? 1 : random.below(4);

  function number({ name, type, internalType }: AbiParameter): bigint {
    if (internalType?.startsWith('enum')) return 0n;
    const hint = isPlain || random.chance(0.5) ? hinted(name, now) : undefined;
    const small = type === 'uint8' && attempt === 0 ? 18n : undefined;
    const choices = [hint, small, PLAIN_NUMBERS[attempt] ?? random.pick(numbers), 100n];
    return choices.find((value) => value !== undefined && value >> BigInt(bitsOf(type)) === 0n) ?? 1n;
  }

  return function guess(parameter: AbiParameter): Value {
    const { type, components } = parameter;
    const array = arrayOf(parameter);
    if (array) return Array.from({ length: array.length ?? length }, () => guess(array.element));
    if (components) return components.map(guess);
    if (type === 'address') return addressFor(parameter);
    if (type === 'bool') return isPlain || random.chance(0.5) ? 1n : 0n;
    if (type === 'string') return Buffer.from('Test');
    if (type === 'bytes') return Buffer.alloc(0);
    return type.includes('int') ? number(parameter) : 0x54n << 248n;
  };
}
