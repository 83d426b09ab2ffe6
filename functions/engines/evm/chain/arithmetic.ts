import { MAX_WORD } from './bytes.ts';

const MODULUS = MAX_WORD + 1n;
const wrap = (value: bigint) => BigInt.asUintN(256, value);
const signed = (word: bigint) => BigInt.asIntN(256, word);

export function power(base: bigint, exponent: bigint, modulus: bigint): bigint {
  let result = 1n % modulus;
  for (let [square, rest] = [base, exponent]; rest > 0n; rest >>= 1n) {
    if (rest & 1n) result = (result * square) % modulus;
    square = (square * square) % modulus;
  }
  return result;
}

/** The instructions that depend on their operands alone, by opcode. The top of the stack comes first. */
export const calculations: Record<number, (a: bigint, b: bigint, c: bigint) => bigint> = {
  1: function add(a, b) {
    const sum = a + b;
    return sum > MAX_WORD ? sum - MODULUS : sum;
  },
  2: function mul(a, b) {
    const product = a * b;
    return product > MAX_WORD ? wrap(product) : product;
  },
  3: function sub(a, b) {
    return a < b ? a - b + MODULUS : a - b;
  },
  4: function div(a, b) {
    return b === 0n ? 0n : a / b;
  },
  5: function sdiv(a, b) {
    return b === 0n ? 0n : wrap(signed(a) / signed(b));
  },
  6: function mod(a, b) {
    return b === 0n ? 0n : a % b;
  },
  7: function smod(a, b) {
    return b === 0n ? 0n : wrap(signed(a) % signed(b));
  },
  8: function addmod(a, b, modulus) {
    return modulus === 0n ? 0n : (a + b) % modulus;
  },
  9: function mulmod(a, b, modulus) {
    return modulus === 0n ? 0n : (a * b) % modulus;
  },
  10: function exp(base, exponent) {
    return power(base, exponent, MODULUS);
  },
  11: function signextend(size, word) {
    return size < 31n ? wrap(BigInt.asIntN(8 * Number(size) + 8, word)) : word;
  },
  22: function and(a, b) {
    return a & b;
  },
  23: function or(a, b) {
    return a | b;
  },
  24: function xor(a, b) {
    return a ^ b;
  },
  25: function not(a) {
    return MAX_WORD - a;
  },
  26: function byte(index, word) {
    return index < 32n ? (word >> (248n - 8n * index)) & 0xffn : 0n;
  },
  27: function shl(bits, word) {
    return bits < 256n ? wrap(word << bits) : 0n;
  },
  28: function shr(bits, word) {
    return bits < 256n ? word >> bits : 0n;
  },
  29: function sar(bits, word) {
    return wrap(signed(word) >> (bits < 256n ? bits : 255n));
  },
  30: function clz(word) {
    return word === 0n ? 256n : BigInt(256 - word.toString(2).length);
  },
};

/** The same for those that answer yes or no. */
export const comparisons: Record<number, (a: bigint, b: bigint) => boolean> = {
  16: function lt(a, b) {
    return a < b;
  },
  17: function gt(a, b) {
    return a > b;
  },
  18: function slt(a, b) {
    return signed(a) < signed(b);
  },
  19: function sgt(a, b) {
    return signed(a) > signed(b);
  },
  20: function eq(a, b) {
    return a === b;
  },
  21: function iszero(a) {
    return a === 0n;
  },
};
