import { masked, occupied, pack, shiftedLeft, slice } from './bits.ts';
import {
  all,
  any,
  choice,
  constant,
  difference,
  differs,
  equal,
  fixedValue,
  isBit,
  less,
  lower,
  MAX_WORD,
  not,
  product,
  quotient,
  sum,
  type Term,
  term,
  unknown,
  WORD,
} from './term.ts';

const wrapped = (value: bigint) => constant(BigInt.asUintN(256, value));
const signedValue = (value: bigint) => BigInt.asIntN(256, value);
const signed = (a: Term) => choice(less(a, constant(WORD / 2n)), a, difference(a, constant(WORD)));

/** n, if the term is the constant 2^n. */
function exponentOf(a: Term) {
  const value = fixedValue(a);
  return value && (value & (value - 1n)) === 0n ? value.toString(2).length - 1 : undefined;
}

/** An operation that is computed on constants, and otherwise may give anything. That can't prove too much. */
const opaque =
  (name: string, compute: (a: bigint, b: bigint) => bigint) =>
  (a: Term, b: Term): Term =>
    a.min === a.max && b.min === b.max ? wrapped(compute(a.min, b.min)) : unknown(name, 256, [a, b]);

function add(a: Term, b: Term): Term {
  if (a.max + b.max < WORD) return sum(a, b);
  if (a.min + b.min >= WORD) return difference(sum(a, b), constant(WORD));
  return term('add', a.id < b.id ? [a, b] : [b, a], 0n, MAX_WORD);
}

function sub(a: Term, b: Term): Term {
  if (a === b || a.min >= b.max) return difference(a, b);
  if (a.max < b.min) return difference(sum(a, constant(WORD)), b);
  return term('sub', [a, b], 0n, MAX_WORD);
}

function mul(a: Term, b: Term): Term {
  const [left, right] = [exponentOf(a), exponentOf(b)];
  if (left !== undefined) return shiftedLeft(b, left);
  if (right !== undefined) return shiftedLeft(a, right);
  if (isBit(a)) return choice(a, b, constant(0));
  if (isBit(b)) return choice(b, a, constant(0));
  const exact = product(a, b);
  if (exact.min === exact.max) return wrapped(exact.min);
  return exact.max < WORD ? exact : term('wrapped', [exact], 0n, MAX_WORD);
}

function div(a: Term, b: Term): Term {
  const shift = exponentOf(b);
  if (shift !== undefined) return slice(a, shift, 256);
  const plain = quotient(a, b);
  // Dividing a wrapped product by a factor gives the other factor exactly when nothing was lost.
  const [exact] = a.args;
  if (a.op !== 'wrapped' || !exact?.args.includes(b)) return plain;
  const factor = quotient(exact, b);
  const smaller = choice(less(plain, factor), plain, constant(0));
  return choice(less(exact, constant(WORD)), factor, smaller);
}

function mod(a: Term, b: Term): Term {
  const width = exponentOf(b);
  if (width !== undefined) return slice(a, 0, width);
  const rest = difference(a, product(quotient(a, b), b));
  // The same value, with the range that a remainder has.
  const bounded = rest.min === rest.max ? rest : term('sum', [rest], 0n, b.max, 'remainder');
  return choice(b, bounded, constant(0));
}

/** Bit by bit on words that share no bit, which is how packed storage is written. */
const side = (a: Term, b: Term) =>
  (occupied(a) & occupied(b)) === 0n
    ? pack([
        { value: a, shift: 0 },
        { value: b, shift: 0 },
      ])
    : undefined;

/** The bits that two words share. Or and xor follow from it by arithmetic. */
function and(a: Term, b: Term): Term {
  if (a === b) return a;
  if (a.min === a.max) return masked(b, a.min);
  if (b.min === b.max) return masked(a, b.min);
  if (isBit(a) || isBit(b)) return all(slice(a, 0, 1), slice(b, 0, 1));
  const some = unknown('and', 256, a.id < b.id ? [a, b] : [b, a]);
  const smaller = choice(less(a, b), a, b);
  const shared = choice(any(equal(a, b), less(smaller, some)), smaller, some);
  return term('sum', [shared], 0n, lower(a.max, b.max), 'shared');
}

const asWord = (value: Term) =>
  value.min >= 0n && value.max < WORD ? value : term('sum', [value], 0n, MAX_WORD, 'word');

function or(a: Term, b: Term): Term {
  if (isBit(a) && isBit(b)) return any(a, b);
  const [fixed, other] = a.min === a.max ? [a, b] : [b, a];
  const rest = fixed.min === fixed.max ? masked(other, MAX_WORD ^ fixed.min) : other;
  return side(fixed, rest) ?? asWord(difference(sum(a, b), and(a, b)));
}

function xor(a: Term, b: Term): Term {
  if (isBit(a) && isBit(b)) return differs(a, b);
  return side(a, b) ?? asWord(difference(sum(a, b), product(constant(2), and(a, b))));
}

function power(base: bigint, exponent: bigint): bigint {
  let result = 1n;
  for (const bit of exponent.toString(2)) result = (result * result * (bit === '1' ? base : 1n)) % WORD;
  return result;
}

/** An operation whose first operand is a count of bits or bytes, which compilers always make a constant. */
const counted =
  (name: string, operate: (count: number, word: Term) => Term) =>
  (count: Term, word: Term): Term =>
    count.min === count.max
      ? operate(count.min > 256n ? 256 : Number(count.min), word)
      : unknown(name, 256, [count, word]);

/** Copies bit `width - 1` into all the bits above it. */
const extended = (word: Term, width: number) =>
  or(slice(word, 0, width), mul(slice(word, width - 1, 1), constant(WORD - (1n << BigInt(width)))));

/** The EVM's operations that only compute, by opcode. Each takes as many words as it has parameters. */
export const operations: Record<number, (a: Term, b: Term, c: Term) => Term> = {
  1: add,
  2: mul,
  3: sub,
  4: div,
  5: opaque('sdiv', (a, b) => b && signedValue(a) / signedValue(b)),
  6: mod,
  7: opaque('smod', (a, b) => b && signedValue(a) % signedValue(b)),
  8: (a, b, c) => mod(sum(a, b), c),
  9: (a, b, c) => mod(product(a, b), c),
  10: opaque('exp', power),
  11: counted('signextend', (byte, word) => (byte < 31 ? extended(word, 8 * byte + 8) : word)),
  16: less,
  17: (a, b) => less(b, a),
  18: (a, b) => less(signed(a), signed(b)),
  19: (a, b) => less(signed(b), signed(a)),
  20: equal,
  21: not,
  22: and,
  23: or,
  24: xor,
  25: (a) => difference(constant(MAX_WORD), a),
  26: counted('byte', (index, word) => (index < 32 ? slice(word, 248 - 8 * index, 8) : constant(0))),
  27: counted('shl', (shift, word) => shiftedLeft(word, shift)),
  28: counted('shr', (shift, word) => slice(word, shift, 256)),
  29: counted('sar', (shift, word) =>
    extended(slice(word, Math.min(shift, 255), 256), 256 - Math.min(shift, 255)),
  ),
};
