import { secp256k1 } from '@noble/curves/secp256k1.js';
import { ripemd160 } from '@noble/hashes/legacy.js';
import { sha256 } from '@noble/hashes/sha2.js';
import { power } from './arithmetic.ts';
import { bytesOfHex, bytesOfWords, keccak, NO_BYTES, numberOf, padded, toAddress, wordAt } from './bytes.ts';

const MAX_MODEXP_BYTES = 1024;

function ecrecover(input: Uint8Array): Uint8Array {
  const v = wordAt(input, 32);
  if (v !== 27n && v !== 28n) return NO_BYTES;
  try {
    const signature = new secp256k1.Signature(wordAt(input, 64), wordAt(input, 96), Number(v - 27n));
    const key = signature.recoverPublicKey(padded(input, 0, 32)).toBytes(false);
    return bytesOfWords(toAddress(keccak(key.subarray(1))));
  } catch {
    return NO_BYTES;
  }
}

function modexp(input: Uint8Array): Uint8Array | undefined {
  const [base = 0, exponent = 0, size = 0] = [0, 32, 64].map((at) => Number(wordAt(input, at)));
  if (Math.max(base, exponent, size) > MAX_MODEXP_BYTES) return undefined;
  const part = (start: number, length: number) => numberOf(padded(input, 96 + start, length));
  const modulus = part(base + exponent, size);
  const result = modulus === 0n ? 0n : power(part(0, base), part(base, exponent), modulus);
  return size === 0 ? NO_BYTES : bytesOfHex(result.toString(16).padStart(2 * size, '0'));
}

const IMPLEMENTED = [
  ecrecover,
  sha256,
  (input: Uint8Array) => bytesOfWords(numberOf(ripemd160(input))),
  (input: Uint8Array) => Buffer.from(input),
  modexp,
];

export const isPrecompile = (address: bigint) => address > 0n && address <= 0x11n;

/** Gives nothing for a call that fails, as all those for curve pairings, BLAKE2 and blobs do here. */
export const runPrecompile = (address: bigint, input: Uint8Array) =>
  IMPLEMENTED[Number(address) - 1]?.(input);
