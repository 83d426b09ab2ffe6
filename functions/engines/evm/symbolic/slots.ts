import { keccak } from '#functions/engines/evm/chain/bytes.ts';
import { type Byte, bytesOf, wordsIn } from './bytes.ts';
import { all, choice, constant, equal, fixedValue, sum, type Term, term, WORD } from './term.ts';

/** No hash is taken to lie this near to zero, nor any array to be this long. */
const NEAR = 1n << 64n;

interface Hashed {
  length: number;
  words: readonly Term[];
}

/** What each known hash was made from, by its high bits, so that a slot just past one finds it too. */
const preimages = new Map<bigint, { hash: bigint; input: Uint8Array }>();

export const forgetHashes = () => preimages.clear();

export function rememberHash(input: Uint8Array, hash: bigint): void {
  if (!preimages.has(hash / NEAR)) preimages.set(hash / NEAR, { hash, input: Uint8Array.from(input) });
}

export function hashOf(bytes: readonly Byte[]): Term {
  const words = wordsIn(bytes);
  if (words.some(({ min, max }) => min !== max))
    return term('hash', words, NEAR, WORD - NEAR, String(bytes.length));
  const hex = words.map(({ min }, index) =>
    min.toString(16).padStart(2 * Math.min(32, bytes.length - 32 * index), '0'),
  );
  const input = Uint8Array.from(Buffer.from(hex.join(''), 'hex'));
  const hash = keccak(input);
  rememberHash(input, hash);
  return constant(hash);
}

/** A slot of a mapping or an array: a hash, and a distance from it. A state variable has no such place. */
export function placeOf(slot: Term): (Hashed & { offset: Term }) | undefined {
  if (slot.op === 'hash') return { length: Number(slot.name), words: slot.args, offset: constant(0) };
  const value = fixedValue(slot);
  if (value !== undefined) {
    const made = preimages.get(value / NEAR);
    return (
      made && {
        length: made.input.length,
        words: wordsIn(bytesOf(made.input)),
        offset: constant(value - made.hash),
      }
    );
  }
  if (slot.op !== 'add' && slot.op !== 'sum') return undefined;
  for (const [index, part] of slot.args.entries()) {
    const place = placeOf(part);
    if (place) return { ...place, offset: sum(place.offset, ...slot.args.toSpliced(index, 1)) };
  }
  return undefined;
}

function samePlace(a: Term, b: Term): Term | undefined {
  const [first, second] = [placeOf(a), placeOf(b)];
  if (!first || !second) return undefined;
  if (first.length !== second.length) return constant(false);
  const words = first.words.map((word, index) => sameValue(word, second.words[index] ?? word));
  return all(equal(first.offset, second.offset), ...words);
}

/** Equality, given that hashes don't collide with each other, nor with a constant that isn't known to be one. */
export function sameValue(a: Term, b: Term): Term {
  if (a === b || (a.min === a.max && b.min === b.max)) return equal(a, b);
  const isApart = (hashed: Term, other: Term) => other.min === other.max && placeOf(hashed);
  return samePlace(a, b) ?? (isApart(a, b) || isApart(b, a) ? constant(false) : equal(a, b));
}

/** A contract's storage, as what each slot holds. */
export type Storage = (slot: Term) => Term;

export interface Write {
  slot: Term;
  value: Term;
}

/** Storage that may hold anything. */
export const anyStorage: Storage = (slot) => term('stored', [slot], 0n, WORD - 1n);
export const emptyStorage: Storage = () => constant(0);

export const written =
  (before: Storage, writes: readonly Write[]): Storage =>
  (slot) =>
    writes.reduce((old, write) => choice(sameValue(slot, write.slot), write.value, old), before(slot));

/** Reads each slot once. */
export function remembered(storage: Storage): Storage {
  const values = new Map<Term, Term>();
  return (slot) => {
    const value = values.get(slot) ?? storage(slot);
    values.set(slot, value);
    return value;
  };
}
